-- Fails once the connection that made the copy is lost.
select from pg_temp.source

-- Whether the table $1 is still there, whether it can be copied, and the room that this takes, with its log.
select name is not null, pg_temp.can_copy(name),
       size + least(size, pg_size_bytes(current_setting('max_wal_size')))
  from to_regclass(quote_ident($1)) as name, pg_total_relation_size(name) as size

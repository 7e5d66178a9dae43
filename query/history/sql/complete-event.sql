-- The events whose ids begin with $1. At most $2.
select id::text, event_type as name
  from events
 where id between rpad(replace($1, '-', ''), 32, '0')::uuid and rpad(replace($1, '-', ''), 32, 'f')::uuid
 order by events.id
 limit $2

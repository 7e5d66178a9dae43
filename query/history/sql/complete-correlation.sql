-- The correlations whose ids begin with $1. At most $2. It steps from one to the next, since an import's has
-- an event for every link.
with recursive found (id, name) as (
    (select correlation_id, event_type from events
      where correlation_id >= rpad(replace($1, '-', ''), 32, '0')::uuid
      order by correlation_id limit 1)
    union all
    select next.*
      from found,
           lateral (select correlation_id, event_type from events
                     where correlation_id > found.id order by correlation_id limit 1) as next
)
select id::text, name
  from (table found limit $2) as first
 where id <= rpad(replace($1, '-', ''), 32, 'f')::uuid

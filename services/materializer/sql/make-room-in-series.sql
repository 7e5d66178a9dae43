-- A series has one row for each instant and part, however many ways it arrived: the one that came last. Deletes the rows
-- that these replace, and returns the places of those that come too late themselves, in order.
with met as (
    select place, stored.ctid as stored_row,
           (stored.received_at, stored.event_id) < (arrived.received_at, arrived.event_id) as is_later
      from unnest($1::text[], $2::timestamptz[], $3::text[], $4::timestamptz[], $5::uuid[])
               with ordinality as arrived (subject_id, occurred_at, part, received_at, event_id, place),
           lateral (select ctid, received_at, event_id from {table}
                     where subject_id = arrived.subject_id and occurred_at = arrived.occurred_at and {part} = arrived.part
                     limit 1) as stored
), replaced as (
    delete from {table} where ctid = any (array(select stored_row from met where is_later))
)
select place - 1 from met where not is_later order by place

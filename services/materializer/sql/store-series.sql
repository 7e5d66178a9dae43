-- A series has one row for each instant and part, however many ways it arrived: the one that came last.
with arrived as (
    select distinct on (subject_id, occurred_at, {part}) *
      from json_populate_recordset(null::{table}, $1::json)
     order by subject_id, occurred_at, {part}, received_at desc, event_id desc
), replaced as (
    delete from {table}
     where ctid = any (array(select (select ctid from {table}
                                      where subject_id = arrived.subject_id and occurred_at = arrived.occurred_at
                                        and {part} = arrived.{part}
                                        and (received_at, event_id) < (arrived.received_at, arrived.event_id))
                               from arrived))
    returning true
)
-- Counting what was replaced makes that happen first.
insert into {table} select * from arrived where (select count(*) from replaced) >= 0 on conflict do nothing

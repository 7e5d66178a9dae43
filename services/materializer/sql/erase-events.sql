-- Erases the events $1, and asks for the same in the stream. Those above position $2 have just arrived,
-- so that only the stream's tail can hold them; the others may be anywhere, and more than once. $3 says that a subject
-- has just been forgotten, whose dead letters may be anywhere too.
with erased as (
    delete from events where id = any ($1::uuid[]) returning id, subject_id, occurred_at, stream_seq, position
), readings as (
    delete from temperature_readings using erased
     where (temperature_readings.subject_id, temperature_readings.occurred_at, event_id)
         = (erased.subject_id, erased.occurred_at, erased.id)
), for_good as (
    insert into forgotten_events select id from erased on conflict do nothing
)
insert into checkpoint (erase_from, erase_requests)
select case when $3 then 1 else min(case when position > $2 then stream_seq else 1 end) end, 1 from erased
    on conflict (sole) do update
   set erase_from = least(checkpoint.erase_from, excluded.erase_from), erase_requests = checkpoint.erase_requests + 1

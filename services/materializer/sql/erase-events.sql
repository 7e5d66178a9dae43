-- Erases the events $1, which fall to the tombstones of $2, and asks for the same in the stream and the files.
-- Returns the last position as it was before, and how many went.
with asked as (
    select id, root, count(*) over (partition by root) > 200 as bulk
      from unnest($1::uuid[], $2::text[]) as asked (id, root)
), erased as (
    delete from events where id = any ($1::uuid[]) returning id, stream_seq
), repeated as (
    delete from repeats where id = any ($1::uuid[]) returning id, stream_seq
), unsent as (
    delete from webhook_queue where event_id = any ($1::uuid[]) or webhook_id = any ($2::text[])
), for_good as (
    insert into forgotten_events select id from erased on conflict do nothing
), in_stream as (
    insert into erasures
    select bulk, stream_seq, id, root
      from (select id, stream_seq from erased union all table repeated) as place full join asked using (id)
     where stream_seq is not null
        on conflict do nothing
), in_files as (
    -- A large forget asks once, with its last step.
    update scrubbing set requested = requested + 1
     where exists (select from asked where root not in (select root from forgetting))
)
select (select max(position) from events), (select count(*) from erased)

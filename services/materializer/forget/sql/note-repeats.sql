-- The stream has the events $1 at $2. One that was erased since we looked has to go from there too.
with seen as (
    select id, stream_seq, exists (select from forgotten_events where id = seen.id) as forgotten
      from unnest($1::uuid[], $2::bigint[]) as seen (id, stream_seq)
     where stream_seq is distinct from (select stream_seq from events where id = seen.id)
), too_late as (
    insert into erasures select false, stream_seq, id, '' from seen where forgotten on conflict do nothing
)
insert into repeats select id, stream_seq from seen where not forgotten on conflict do nothing

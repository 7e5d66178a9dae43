-- Acts on the tombstones above position $1, and returns the subjects that they cover. Nothing says where the
-- stream has a dead letter's repeats, so that takes a reading of all of it.
with tombstone as (
    select subject_id, received_at, payload
      from (select subject_id, received_at, event_type, payload from events where position > $1 offset 0) as event
     where event_type = 'subject.forgotten'
), arrived as (
    select subject_id, max(received_at) as forgotten_at from tombstone where not payload ? 'since' group by subject_id
), spans as (
    insert into forgotten_spans
    select subject_id, payload ->> 'subject', payload ->> 'subject_id', (payload ->> 'since')::timestamptz,
           (payload ->> 'until')::timestamptz, received_at
      from tombstone where payload ? 'since'
        on conflict do nothing
    returning *
), recorded as (
    insert into tombstones select * from arrived
        on conflict (subject_id) do update set forgotten_at = greatest(tombstones.forgotten_at, excluded.forgotten_at)
), dead as (
    delete from dead_letters where subject_id = any (array(select subject_id from arrived)) returning event_id
), dead_for_good as (
    insert into forgotten_events select event_id from dead on conflict do nothing
), reread as (
    insert into checkpoint (reread_from, reread_requests) select 1, 1 where exists (select from dead)
        on conflict (sole) do update set reread_from = 1, reread_requests = checkpoint.reread_requests + 1
), scrub as (
    update scrubbing set requested = requested + 1 where exists (select from dead)
), begun as (
    insert into forgetting (subject, subject_id, root, forgotten_at, since, until)
    (select distinct on (subject, known.subject_id) subject, known.subject_id, arrived.subject_id, forgotten_at,
            '-infinity'::timestamptz, 'infinity'::timestamptz
       from arrived,
            lateral (select subject, subject_id from subjects
                      where subject_id = any (array(select subjects_going_with(arrived.subject_id)))
                     offset 0) as known
      order by subject, known.subject_id, forgotten_at desc)
    union all
    select subject, known.subject_id, root, forgotten_at, since, until
      from spans join subjects as known using (subject),
           events_covered(subject, known.subject_id, forgotten_at, 1, since, until)
     where coalesce(spans.subject_id = known.subject_id, true)
        on conflict (subject, subject_id, root) do update
       set forgotten_at = greatest(forgetting.forgotten_at, excluded.forgotten_at)
    returning subject, subject_id
)
select distinct subject, subject_id from begun

-- What has to be erased now that the events above position $1 have come: the past of each subject that they
-- forget, those of them that come too late, and all that any of these led to.
with recursive arrived as (
    select id, event_type, subject_id, received_at, causation_id,
           case when event_type = 'annotation.added' then payload ->> 'link_subject_id' end as annotated
      from events
     where position > $1
), new_tombstones as (
    select subject_id, max(received_at) as forgotten_at from arrived where event_type = 'subject.forgotten' group by 1
), recorded as (
    insert into tombstones select * from new_tombstones
        on conflict (subject_id) do update set forgotten_at = greatest(tombstones.forgotten_at, excluded.forgotten_at)
), dead as (
    delete from dead_letters where subject_id = any (array(select subject_id from new_tombstones)) returning event_id
), dead_for_good as (
    insert into forgotten_events select event_id from dead on conflict do nothing
), doomed (id) as (
    select past.id
      from new_tombstones,
           lateral (select subject_id from annotations where link_subject_id = new_tombstones.subject_id
                    union all
                    select new_tombstones.subject_id) as taken
           join subjects using (subject_id)
           join events as past using (subject, subject_id)
     where past.received_at <= forgotten_at
    union
    select id
      from arrived
     where exists (select from forgotten_events where id in (arrived.id, arrived.causation_id))
        or exists (select from (table tombstones union all table new_tombstones) as tombstone
                    where tombstone.subject_id in (arrived.subject_id, arrived.annotated)
                      and forgotten_at >= arrived.received_at)
    union
    select effect.id from doomed join events as effect on effect.causation_id = doomed.id
)
select subject, subject_id, array_agg(id::text)
  from doomed join events using (id)
 where event_type <> 'subject.forgotten'
 group by subject, subject_id

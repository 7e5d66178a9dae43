-- What has to be erased now: of each subject in $2 and $3, the oldest $4 events that each tombstone covers;
-- the events above position $1 that come too late; and all that any of these led to.
with arrived as (
    select id, subject, subject_id, occurred_at, received_at,
           case when not outlives_cause(event_type, payload) then causation_id end as causation_id,
           case event_type when 'annotation.added' then payload ->> 'link_subject_id'
                           when 'feed_item.found' then payload ->> 'link_id' end as goes_with
      from events
     where position > $1
), due as materialized (
    select subject, subject_id, root, most,
           array(select events_covered(subject, subject_id, forgotten_at, most::bigint + 1, since, until)) as ids
      from unnest($2::text[], $3::text[], $4::int[]) as asked (subject, subject_id, most)
           join forgetting using (subject, subject_id)
), finished as (
    delete from forgetting using due
     where (forgetting.subject, forgetting.subject_id, forgetting.root) = (due.subject, due.subject_id, due.root)
       and cardinality(ids) <= most
), doomed (id, root) as (
    select unnest(ids[:most]), root from due
    union
    select id, subject_id
      from arrived
     where exists (select from forgotten_events where id in (arrived.id, arrived.causation_id))
        or exists (select from tombstones
                    where subject_id in (arrived.subject_id, arrived.goes_with) and forgotten_at >= arrived.received_at)
        or exists (select from spans_around(subject, subject_id, occurred_at) where forgotten_at >= arrived.received_at)
        or exists (select from forgetting)
           and (select true from events as cause join forgetting using (subject, subject_id)
                 where cause.id = arrived.causation_id and cause.received_at <= forgotten_at
                   and cause.occurred_at >= since and cause.occurred_at < until
                   and cause.event_type <> 'subject.forgotten' limit 1)
)
select subject, subject_id, array_agg(id::text), array_agg(root)
  from (select array_agg(id) as ids, array_agg(root) as roots from doomed) as causes, with_effects(ids, roots)
 group by subject, subject_id

-- The events that tombstones for the subjects $1, dated $2, would erase: each one's past, that of its annotations,
-- and all that these led to.
with recursive doomed (id) as (
    select past.id
      from unnest($1::text[], $2::timestamptz[]) as tombstone (subject_id, forgotten_at),
           lateral (select subject_id from annotations where link_subject_id = tombstone.subject_id
                    union all
                    select tombstone.subject_id) as taken
           join subjects on subjects.subject_id = taken.subject_id
           join events as past on (past.subject, past.subject_id) = (subjects.subject, subjects.subject_id)
     where past.received_at <= forgotten_at
    union
    select effect.id from doomed join events as effect on effect.causation_id = doomed.id
)
select subject, subject_id, array_agg(id::text),
       coalesce(links.url, nullif(note.note, ''), note.quote, display_name, '')
  from doomed
       join events using (id)
       left join subjects using (subject, subject_id)
       left join links using (subject_id)
       left join annotations as note using (subject_id)
 where event_type <> 'subject.forgotten'
 group by subject, subject_id, 4
 order by subject desc, subject_id

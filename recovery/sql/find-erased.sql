-- The events that tombstones for the subjects $1, dated $2, would erase.
with covered as (
    select array_agg(id) as ids, array_agg(tombstone.subject_id) as roots
      from unnest($1::text[], $2::timestamptz[]) as tombstone (subject_id, forgotten_at),
           subjects_going_with(tombstone.subject_id) as going,
           lateral (select subject from subjects where subject_id = going offset 0) as known,
           events_covered(subject, going, forgotten_at, null) as id
)
select subject, subject_id, array_agg(distinct id::text),
       coalesce(links.url, nullif(note.note, ''), note.quote, display_name, '')
  from (select id, subject collate "C", subject_id collate "C" from covered, with_effects(ids, roots)) as doomed
       left join subjects using (subject, subject_id)
       left join links using (subject_id)
       left join annotations as note using (subject_id)
 group by subject, subject_id, 4
 order by subject desc, subject_id

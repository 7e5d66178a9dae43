-- The events that the tombstones $1 would erase. Those of spans have a since.
with tombstone as (
    select * from json_to_recordset($1::json) as tombstone (subject text, subject_id text, since timestamptz,
                                                            until timestamptz, forgotten_at timestamptz)
), covered as (
    select array_agg(id) as ids, array_agg(''::text) as roots
      from (select id
              from tombstone, subjects_going_with(tombstone.subject_id) as going,
                   lateral (select subject from subjects where subject_id = going offset 0) as known,
                   events_covered(known.subject, going, forgotten_at, null) as id
             where since is null
            union
            select id
              from tombstone, events_in_span(tombstone.subject, tombstone.subject_id, since, until)
             where since is not null and received_at <= forgotten_at) as event
)
select subject, subject_id, array_agg(distinct id::text),
       coalesce(links.url, nullif(note.note, ''), note.quote, display_name, '')
  from (select id, subject collate "C", subject_id collate "C" from covered, with_effects(ids, roots)) as doomed
       left join subjects using (subject, subject_id)
       left join links using (subject_id)
       left join annotations as note using (subject_id)
 group by subject, subject_id, 4
 order by subject desc, subject_id

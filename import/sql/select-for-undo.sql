-- What the import $1 wrote to or matched, and has not been taken back from: links, with whether anyone else has
-- annotated them, and annotations that only undone imports have written or matched.
with written as (
    select subject, subject_id from events
     where correlation_id = $1 and source = 'import' and subject in ('link', 'annotation')
     group by subject, subject_id
), undone as (
    select substr(subject_id, length('import:') + 1) as import_id from events where event_type = 'import.undone'
), untouched as (
    select subject_id from written
     where subject = 'annotation'
       and not exists (select from events
                        where subject = 'annotation' and subject_id = written.subject_id
                          and correlation_id::text not in (table undone))
)
select subject_id, true as is_annotation, false as annotated from untouched
 union all
select subject_id, false,
       subject_id in (select link_subject_id from annotations
                       where not exists (select from untouched where subject_id = annotations.subject_id))
  from written
 where subject = 'link'
   and not exists (select from events
                    where subject = 'link' and subject_id = written.subject_id
                      and event_type = 'link.import_undone' and payload ->> 'import_id' = $1::text)

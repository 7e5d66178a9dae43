-- The tombstones of the links $1, oldest first, and their saves, with whether each one's import was withdrawn,
-- its id unless the file with the digest $2 stands on the link already, and whether it was of that file.
select event.subject_id, event.id::text, event.event_type = 'subject.forgotten' as is_tombstone,
       exists (select from events as later
                where later.subject = 'link' and later.subject_id = event.subject_id
                  and later.event_type || '' in ('link.import_undone', 'link.import_cancelled')
                  and later.payload ->> 'import_id' = event.correlation_id::text
               offset 0) as withdrawn,
       case when not exists (
           select from events as own
            where own.subject = 'link' and own.subject_id = event.subject_id
              and (own.id = event.id or own.event_type || '' = 'import.matched')
              and (select payload ->> 'sha256' from events where id = own.correlation_id) = $2
              and not exists (select from events
                               where subject = 'import' and subject_id = 'import:' || own.correlation_id
                                 and event_type || '' = 'import.undone'
                              offset 0)
           offset 0) then event.correlation_id::text end as unmatched_import,
       (select payload ->> 'sha256' from events where id = event.correlation_id) is not distinct from $2 as of_this_file
  from unnest($1::text[]) as asked (subject_id),
       lateral (select * from events where subject = 'link' and subject_id = asked.subject_id offset 0) as event
 where event.event_type in ('link.added', 'link.written', 'link.uploaded', 'subject.forgotten')
 order by event.received_at

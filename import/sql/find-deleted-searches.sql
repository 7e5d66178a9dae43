-- Those of the saved searches $1 that the user has deleted, as against the undoing of an import.
select coalesce(array_agg(subject_id), '{}') from events
 where subject = 'saved_search' and subject_id = any ($1::text[])
   and event_type || '' = 'saved_search.deleted' and coalesce(payload ->> 'import_id', '') = ''

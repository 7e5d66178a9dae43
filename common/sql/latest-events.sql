-- Of each subject of the kind $1 in $2, the event of one of the types $3 that occurred last.
select raw, lane, received_at
  from unnest($2::text[]) as wanted (subject_id),
       lateral (select raw, lane, received_at from events
                 where subject = $1 and subject_id = wanted.subject_id and event_type || '' = any ($3::text[])
                 order by occurred_at desc
                 limit 1) as event

-- Up to $3 events above the position $1 and up to $2. Only those whose types are not among $4 come with their bytes.
select case when event_type <> all ($4::text[]) then raw end, lane, received_at,
       position, id::text, event_type, subject, subject_id
  from events
 where position > $1 and position <= $2
 order by position
 limit $3

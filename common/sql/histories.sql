select raw, lane, received_at
  from events
 where subject_id = any ($1::text[]) and subject = any ($2::text[]) and event_type <> 'subject.forgotten'
   and occurred_at <= coalesce($3::timestamptz, 'infinity')

select subject_id, max(occurred_at)
  from events
 where event_type = 'subject.forgotten' and subject_id = any ($1::text[])
 group by subject_id

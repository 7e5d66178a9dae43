declare range no scroll cursor for
select raw, lane, received_at
  from events
 where subject = any ($1::text[]) and subject_id > $2 and subject_id <= coalesce($3, chr(1114111))
   and event_type <> 'subject.forgotten'

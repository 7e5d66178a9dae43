select subject_id, calendar, calendar_id, uid, occurrence, title, starts, ends, status, digest, starts_at, received_at,
       repeated
  from appointments
 order by subject_id

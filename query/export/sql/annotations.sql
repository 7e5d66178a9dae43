select link_subject_id, quote, note, created_at
  from annotations
 where link_subject_id = any ($1::text[])
 order by created_at, quote, note

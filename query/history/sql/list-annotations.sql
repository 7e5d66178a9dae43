select link_subject_id, quote, note, anchor::json, created_at, subject_id
  from annotations
 where ($1::text is null or link_subject_id = any ($1 || array(select subject_id from link_members($1))))
   and ($2::timestamptz is null or (created_at, subject_id) < ($2, $3))
 order by created_at desc, subject_id desc
 limit $4

select width_bucket(created_at, $1::timestamptz[]), count(*)
  from annotations
 where created_at >= ($1::timestamptz[])[1] and created_at < ($1::timestamptz[])[cardinality($1::timestamptz[])]
   and not exists (select from links where subject_id = link_subject_id and trashed)
 group by 1

-- The links that had been saved by $1. saved_at is a link's earliest save, so it was the same then.
select subject_id, saved_at, subject_id as key
  from links
 where saved_at <= $1 and ($2::timestamptz is null or (saved_at, subject_id) < ($2, $3))
 order by saved_at desc, subject_id desc
 limit $4

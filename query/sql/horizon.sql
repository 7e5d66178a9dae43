-- When the link was saved that comes $1 places after the cursor; no row if the library ends before that.
select saved_at, subject_id
  from links
 where $2::timestamptz is null or (saved_at, subject_id) < ($2, $3)
 order by saved_at desc, subject_id desc
offset $1 limit $4

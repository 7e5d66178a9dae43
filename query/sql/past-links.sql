-- The links that had been saved by $1, under each date that they may have had then.
select subject_id, saved_at, subject_id as key
  from (select subject_id, saved_at from links union all select subject_id, saved_at from former_saves) as saves
 where saved_at <= $1 and ($2::timestamptz is null or (saved_at, subject_id) < ($2, $3))
 order by saved_at desc, subject_id desc
 limit $4

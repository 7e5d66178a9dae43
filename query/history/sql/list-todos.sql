-- The todos that may be in the state $1 as of $2. For one that has changed since, only its events can tell.
select created_at, subject_id
  from todos
 where ($2::timestamptz is null or created_at <= $2)
   and (modified_at > $2
        or $1::text in (state, 'all') or $1 is null and state <> 'deleted')
   and ($3::timestamptz is null or (created_at, subject_id) < ($3, $4))
 order by created_at desc, subject_id desc
 limit $5

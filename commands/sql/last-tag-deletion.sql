-- Of the slug $1, or of any.
select correlation_id::text, name, received_at
  from standing_deletions
 where $1::text is null or subject_id = 'tag:' || $1
 order by received_at desc
 limit 1

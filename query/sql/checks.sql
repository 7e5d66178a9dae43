-- The check $1; or without that, $2 of them: one of the whole library that is under way, and then the latest.
select subject_id, whole, requested_at, finished_at, problem, links, checked, died, revived, failing, unsure
  from checks
 where $1::text is null or subject_id = $1
 order by whole and finished_at is null desc, requested_at desc
 limit $2

-- The feeds that cannot be read, the longest failing first.
select subject_id, title, problem, failing_since
  from feeds
 where subscribed and problem is not null
 order by failing_since, subject_id

select (select count(*) from events where correlation_id = $1 and causation_id is null and subject = 'link') as requested,
       count(distinct subject_id) filter (where attempts = 0) as due,
       count(distinct subject_id) filter (where attempts > 0) as retrying
  from work
 where correlation_id = $1

select subject, subject_id, created_at, display_name, visibility,
       (select count(*) from events where (subject, subject_id) = (subjects.subject, subjects.subject_id)) as events
  from subjects
 where subject_id = $1
 order by subject

select substr(subject_id, length('todoist:') + 1)
  from todos
 where subject_id like 'todoist:%' and state = 'open'

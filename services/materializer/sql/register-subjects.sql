-- Subjects that are not folded date from their earliest event, whenever that arrives.
insert into subjects (subject, subject_id, created_at, display_name)
select subject, subject_id, created_at, name_in_id(subject_id)
  from json_populate_recordset(null::subjects, $1::json)
    on conflict (subject_id, subject) do update
   set created_at = excluded.created_at
 where excluded.created_at < subjects.created_at

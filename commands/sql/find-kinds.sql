-- The kinds of the subject $1, with true; or, if there is no such subject, the kind of that name, with false.
select subject, true from subjects where subject_id = $1
union all
select $1, false
 where not exists (select from subjects where subject_id = $1) and exists (select from events where subject = $1)

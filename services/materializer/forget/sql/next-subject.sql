-- The subject whose turn it is, which then goes to the back.
update forgetting set turn = (select max(turn) + 1 from forgetting)
 where (subject, subject_id, root) = (select subject, subject_id, root from forgetting order by turn limit 1)
returning subject, subject_id

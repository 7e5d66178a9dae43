-- The subjects of the kind $3. With $2, only those for which the task $1 has failed since its last result, a $4.
select subject_id
  from subjects
 where subject = $3
   and (not $2 or (select event_type = 'work.failed' from events
                    where subject = $3 and subject_id = subjects.subject_id
                      and (event_type = $4 or event_type = 'work.failed' and payload ->> 'task' = $1)
                    order by received_at desc limit 1))
 order by created_at desc

-- The kinds of subject in the ledger, and the subject id that ends a range above $1 of about $2 events of any
-- one kind; null if the rest is less.
with recursive kinds (subject) as (
    select min(subject) from events
    union all
    select (select min(subject) from events where subject > kinds.subject) from kinds where subject is not null
)
select array_agg(subject),
       min((select subject_id from events where subject = kinds.subject and subject_id > $1
             order by subject_id offset $2 limit 1))
  from kinds
 where subject is not null

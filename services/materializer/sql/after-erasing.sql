-- $1 and $2 pair the subjects that lost events and are not folded. Each dates from what is left, or goes.
with remaining as (
    select subject, subject_id,
           (select min(occurred_at) from events
             where (subject, subject_id) = (touched.subject, touched.subject_id)
               and event_type <> 'subject.forgotten') as created_at
      from unnest($1::text[], $2::text[]) as touched (subject, subject_id)
), gone as (
    delete from subjects using remaining
     where (subjects.subject, subjects.subject_id) = (remaining.subject, remaining.subject_id)
       and remaining.created_at is null
), redated as (
    update subjects set created_at = remaining.created_at from remaining
     where (subjects.subject, subjects.subject_id) = (remaining.subject, remaining.subject_id)
       and remaining.created_at is not null
)
update checkpoint set position_gaps = (select max(position) - count(*) from events)

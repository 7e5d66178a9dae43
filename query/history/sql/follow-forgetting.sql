-- Of the forget whose tombstones have the correlation id $1. Other forgets do not count, save for scrubbing and files.
with roots as (
    select subject_id,
           exists (select from forgetting where root = events.subject_id)
           or exists (select from erasures where root = events.subject_id and bulk) as large
      from events where correlation_id = $1::uuid
)
select bool_or(large or exists (select from erasures where root = roots.subject_id))
       or exists (select from doomed_files where obstacle is null)
       or exists (select from checkpoint where reread_from is not null) as erasing,
       bool_or(large) as large,
       (select scrubbing from forgetting_status),
       (select obstacle from forgetting_status),
       (select files_obstacle from forgetting_status)
  from roots

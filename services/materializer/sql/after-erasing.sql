-- $1 and $2 pair the subjects that lost events and are not folded. Each dates from what is left, or goes.
-- The last position was $3 before $4 events went. With $5, the renames of tags went, on which any link may depend.
with remaining as (
    select subject, subject_id,
           (select occurred_at from events
             where subject = touched.subject and subject_id = touched.subject_id and event_type <> 'subject.forgotten'
             order by occurred_at limit 1) as created_at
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
insert into checkpoint (position_gaps) select $4::bigint - ($3::bigint - coalesce(max(position), 0)) from events
    on conflict (sole) do update
   set position_gaps = checkpoint.position_gaps + excluded.position_gaps,
       fold_version = case when $5 then least(checkpoint.fold_version, 1) - 1 else checkpoint.fold_version end

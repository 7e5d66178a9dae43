-- The events of the correlation or event $1, or else of the subject $2; all that led to them; and all that
-- those led to. At most $3.
with recursive named as (
    (select id, causation_id from events where correlation_id = $1::uuid or id = $1 limit $3)
    union
    (select id, causation_id
       from subjects join events using (subject, subject_id)
      where subject_id = any ($2::text || array(select subject_id from link_members($2)))
      limit $3)
), causes as (
    table named
    union
    select cause.id, cause.causation_id from causes join events as cause on cause.id = causes.causation_id
), effects (id) as (
    (select id from causes limit 2 * $3)
    union
    select effect.id from effects join events as effect on effect.causation_id = effects.id
)
select raw, lane, received_at from events where id = any (array(select id from effects limit $3))

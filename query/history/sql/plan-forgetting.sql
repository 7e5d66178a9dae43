with recursive page as (
    select coalesce((select alias_of from links where subject_id = $1), $1) as id
), members as (
    -- Unlike an entry, this takes in the members on both sides of the trash.
    select $1 as subject_id
    union
    select subject_id from links, page where subject_id = page.id and alias_of is null or alias_of = page.id
), whole as (
    table members
    union
    select subject_id from events
     where event_type = 'annotation.added' and payload ->> 'link_subject_id' = any (array(table members))
), counted as (
    -- A sensor may have millions, so the counting stops at 10,000 for each subject.
    select id, subject, subject_id, place
      from subjects,
           lateral (select id, row_number() over () as place from events
                     where subject = subjects.subject and subject_id = subjects.subject_id
                       and event_type <> 'subject.forgotten'
                     limit 10001) as event
     where subject_id = any (array(table whole))
), doomed as (
    select id, subject, subject_id from counted where place <= 10000
    union
    select effect.id, effect.subject, effect.subject_id
      from doomed, lateral (select id, subject, subject_id from events where causation_id = doomed.id offset 0) as effect
), by_subject as (
    select subject, subject_id, count(*) as events, subject_id in (table whole) as whole from doomed group by 1, 2
)
select (select coalesce(json_agg(listed order by not whole, subject_id <> $1, subject desc, subject_id), '[]')
          from (select *, (select display_name from subjects
                            where subject = by_subject.subject and subject_id = by_subject.subject_id)
                  from by_subject) as listed
       ) as subjects,
       (select count(*) from doomed) as events,
       exists (select from counted where place > 10000) as more,
       (select count(*) from dead_letters where subject_id = any (array(table whole))) as dead_letters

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
     where event_type = 'annotation.added' and payload ->> 'link_subject_id' in (table members)
), doomed as (
    select id, subject, subject_id
      from subjects join events using (subject, subject_id)
     where subject_id = any (array(table whole)) and event_type <> 'subject.forgotten'
    union
    select effect.id, effect.subject, effect.subject_id from doomed join events as effect on effect.causation_id = doomed.id
), by_subject as (
    select subject, subject_id, count(*) as events, subject_id in (table whole) as whole from doomed group by 1, 2
)
select (select coalesce(json_agg(listed order by not whole, subject_id <> $1, subject desc, subject_id), '[]')
          from (select by_subject.*, display_name from by_subject left join subjects using (subject, subject_id)) as listed
       ) as subjects,
       (select count(*) from doomed) as events,
       (select count(*) from dead_letters where subject_id in (table whole)) as dead_letters

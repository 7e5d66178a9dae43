with page as (
    select coalesce((select alias_of from links where subject_id = $1), $1) as id
), members as (
    -- Unlike an entry, this takes in the members on both sides of the trash.
    select $1 as subject_id
    union
    select subject_id from links, page where subject_id = page.id and alias_of is null or alias_of = page.id
), whole as (
    select distinct subjects_going_with(subject_id) collate "C" as subject_id from members
), counted as (
    -- A sensor may have millions, so the counting stops at 10,000 for each subject.
    select id, subject_id, place
      from subjects, events_covered(subject, subject_id, 'infinity', 10001) with ordinality as event (id, place)
     where subject_id = any (array(table whole))
), doomed as (
    select distinct id, subject collate "C", subject_id collate "C"
      from (select array_agg(id) as ids, array_agg(subject_id) as roots from counted where place <= 10000) as causes,
           with_effects(ids, roots)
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

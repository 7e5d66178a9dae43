-- What goes with the span that survey-span.sql describes. The counting stops at 100,000 events. A week of music has
-- hundreds of subjects, so only 100 are listed, beginning with those that lose what the span led to.
with inside as materialized (
    select id, subject, subject_id from unnest($1::text[]) as kind, events_in_span(kind, $2, $3, $4) limit 100001
), whole as (
    select kind as subject, subject_id
      from unnest($5::text[]) as kind, subjects_standing_in_span(kind, $2, $3, $4) as subject_id
), covered as (
    (select * from inside limit 100000)
    union
    select id, subject, subject_id from whole, events_covered(subject, subject_id, 'infinity', null) as id
), doomed as (
    table covered
    union
    select id, subject, subject_id
      from (select array_agg(id) as ids, array_agg(subject_id) as roots
              from events where causation_id in (select id from covered)) as effects,
           with_effects(ids, roots)
), by_subject as (
    select subject, subject_id, count(*) as events, (subject, subject_id) in (table whole) as whole
      from doomed group by 1, 2
)
select (select count(*) from doomed) as events,
       (select count(*) > 100000 from inside) as more,
       0 as dead_letters,
       $3::timestamptz as since, $4::timestamptz as until,
       (select count(*) from by_subject) as subject_count,
       (select json_agg(listed)
          from (select *, (select display_name from subjects
                            where subject = by_subject.subject and subject_id = by_subject.subject_id)
                  from by_subject order by subject = any ($1), events desc, subject_id limit 100) as listed
       ) as subjects

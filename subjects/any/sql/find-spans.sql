-- For each event of the subjects $1 and $2 that occurred at $3, in order: when a span around it was last forgotten,
-- whether all of its subject ever was, and whether the subject has been put there again since.
select span.forgotten_at,
       exists (select from tombstones where subject_id = event.subject_id),
       case when span.forgotten_at is not null then exists (
           select from events
            where subject = event.subject and subject_id = event.subject_id and occurred_at = event.occurred_at
              and received_at > span.forgotten_at and event_type <> 'subject.forgotten')
       end
  from unnest($1::text[], $2::text[], $3::timestamptz[]) with ordinality as event (subject, subject_id, occurred_at, place),
       lateral (select max(forgotten_at) as forgotten_at from spans_around(subject, subject_id, occurred_at)) as span
 order by place

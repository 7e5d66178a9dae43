-- For each event of the subjects $1 and $2 that occurred at $3, in order: when a span around it was last forgotten,
-- and whether all of its subject ever was.
select (select max(forgotten_at) from spans_around(subject, subject_id, occurred_at)),
       exists (select from tombstones where subject_id = event.subject_id)
  from unnest($1::text[], $2::text[], $3::timestamptz[]) with ordinality as event (subject, subject_id, occurred_at, place)
 order by place

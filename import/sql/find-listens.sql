-- For each track in $1 and time in $2, whether that listen is stored.
select (select true from listens where subject_id = asked.subject_id and occurred_at = asked.occurred_at)
  from unnest($1::text[], $2::timestamptz[]) with ordinality as asked (subject_id, occurred_at, number)
 order by number

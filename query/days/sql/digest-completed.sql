select total::bigint, excerpt(title, 200), case when times > 1 then times || ' times' else project end, subject_id
  from (select sum(count(*)) over () as total, subject_id, count(*) as times, max(occurred_at) as done_at
          from todos_completed($1, $2) group by subject_id order by done_at desc limit $3) as latest
  join todos using (subject_id)
 order by done_at desc

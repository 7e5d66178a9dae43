-- A row if the whole library is due for a check, $1 days after the last one ended, or a day after one that was
-- hindered. It names that one.
select coalesce(last.subject_id, ''), (select count(*) from links where not trashed and url_norm like 'http%' and status <> 'new')
  from (select) as sole
       left join (select * from checks where whole order by requested_at desc limit 1) as last on true
 where (select in_step())
   and (last.subject_id is null and exists (select from links where not trashed and url_norm like 'http%' and status <> 'new')
        or now() >= last.finished_at + interval '1 day' * case when last.problem is null then $1::int else 1 end)

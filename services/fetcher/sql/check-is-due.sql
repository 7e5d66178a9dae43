-- Whether the whole library is due for a check: $1 days after the last one ended, or a day after one that was hindered.
-- Also that one's id, and how many links there are. No row while the state is being brought up to date.
with scope (links) as (select count(*) from links where not trashed and url_norm like 'http%' and status <> 'new')
select links > 0 and (last.subject_id is null
                      or now() >= last.finished_at + interval '1 day' * case when last.problem is null then $1::int else 1 end),
       coalesce(last.subject_id, ''), links
  from scope
       left join (select subject_id, finished_at, problem from checks where whole order by requested_at desc limit 1) as last
              on true
 where (select in_step())

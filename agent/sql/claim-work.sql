-- Locks and returns due work, taking from each queue in turn, from $3 on.
--   $1 task   $2 lane   $4 subjects that we hold already
--   $5 jobs allowed in a queue   $6 queues that have some   $7 how many each has   $8 jobs wanted
-- Walking the queues skips over a host with thousands of links in one step. Rows are locked only as the
-- limits ask for them, so every lock that is taken is returned.
with recursive queues (queue) as (
    (select queue from work
      where task = $1 and lane = $2 and queue >= $3 and is_due(due_at, deferred_at)
      order by queue limit 1)
    union all
    select (select queue from work
             where task = $1 and lane = $2 and queue > queues.queue and is_due(due_at, deferred_at)
             order by queue limit 1)
      from queues
     where queue is not null
)
select locked.subject_id, queues.queue, now()
  from queues,
       lateral (select subject_id
                  from (select subject_id from work
                         where task = $1 and lane = $2 and queue = queues.queue and is_due(due_at, deferred_at)
                           and subject_id <> all ($4::text[])
                         order by due_at
                        offset 0) due
                 where pg_try_advisory_lock(hashtextextended($1 || subject_id, 0))
                 limit greatest($5 - coalesce(($7::int[])[array_position($6::text[], queues.queue)], 0), 0)) locked
 where (select in_step()) and ($2 = 'live' or not exists (select from paused_tasks where task = $1))
 limit $8

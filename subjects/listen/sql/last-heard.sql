-- The last listen of each of the tracks $1 that was neither withdrawn nor is being erased.
select event.*
  from unnest($1::text[]) as asked (subject_id),
       lateral (select event_id from listens
                 where subject_id = asked.subject_id
                   and not exists (select from forgetting
                                    where subject_id = asked.subject_id and forgotten_at >= received_at
                                      and since <= occurred_at and occurred_at < until)
                 order by occurred_at desc limit 1) as listen,
       lateral (select raw, lane, received_at from events where id = event_id offset 0) as event

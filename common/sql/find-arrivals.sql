-- For each of the ids in $1, in order: its LsArrival.
select coalesce((select 1 from events where id = wanted),
                (select 2 from forgotten_events where id = wanted),
                (select 3 from dead_letters where event_id = wanted limit 1), 0)
  from unnest($1::uuid[]) as wanted

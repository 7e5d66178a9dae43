-- The first $4 events of each type beyond $1 from $2 until $3, and how many of that type there are.
select raw, lane, received_at, total, name
  from other_types($1, $2, $3) as name,
       lateral (select count(*) as total from events
                 where event_type = name collate "C" and occurred_at >= $2 and occurred_at < $3) as counted,
       lateral (select raw, lane, received_at, occurred_at from events
                 where event_type = name collate "C" and occurred_at >= $2 and occurred_at < $3
                 order by occurred_at limit $4) as event
 order by name, occurred_at
 limit 1000

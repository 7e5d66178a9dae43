select name, (select count(*) from (select from events
                                     where event_type = name collate "C" and occurred_at >= $2 and occurred_at < $3
                                     order by occurred_at limit $4) as some_events)
  from other_types($1, $2, $3) as name
 order by 2 desc, 1
 limit 10

-- A script may emit without end, so the counting stops at $3 a day.
with types as materialized (
    select other_types($2, ($1::timestamptz[])[1], ($1::timestamptz[])[cardinality($1::timestamptz[])]) collate "C" as name
)
select number, (select count(*)
                  from (select from types,
                               lateral (select from events
                                         where event_type = name and occurred_at >= since and occurred_at < until
                                         order by occurred_at limit $3) as event
                         limit $3) as some_events)
  from days_between($1)

-- Which of the spans from $1[i] until $2[i] have any event.
select number from unnest($1::timestamptz[], $2::timestamptz[]) with ordinality as day (since, until, number)
 where (select true from events where occurred_at >= since and occurred_at < until order by occurred_at limit 1)
 order by number

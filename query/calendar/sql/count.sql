-- Those that have begun on each of the days that begin at $1. A day's date is that of the nearest midnight in UTC.
with days as (
    select $1::timestamptz[] as bounds,
           date_trunc('day', ($1::timestamptz[])[1] + interval '13:30', 'UTC') as first_date
)
select day, count(*)
  from days, appointments,
       lateral (select case when zoned then width_bucket(starts_at, bounds)
                            else floor(extract(epoch from starts_at - first_date) / 86400)::int + 1 end as day) as placed
 where tstzrange(starts_at, ends_at, '[]')
       && tstzrange(($1::timestamptz[])[1] - interval '1 day', ($1::timestamptz[])[cardinality($1::timestamptz[])] + interval '1 day')
   and status in ('confirmed', 'tentative') and starts_at <= now()
   and day between 1 and cardinality(bounds) - 1
 group by day

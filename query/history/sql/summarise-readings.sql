-- By the hours or days ($4) of the zone $5. Each period that has readings is found from the one after it,
-- so that a page reads only its own.
with recursive period (start) as (
    select date_trunc($4, max(occurred_at), $5) from temperature_readings
     where subject_id = $1 and occurred_at < least($3::timestamptz, $6::timestamptz, 'infinity')
       and occurred_at >= coalesce($2::timestamptz, '-infinity') and coalesce($7::text, '') is not null
    union all
    select (select date_trunc($4, max(occurred_at), $5) from temperature_readings
             where subject_id = $1 and occurred_at < period.start and occurred_at >= coalesce($2, '-infinity'))
      from period
     where start is not null
), page as (
    select start, lag(start, 1, least($3, $6, 'infinity')) over () as stop
      from (select start from period where start is not null limit $8) as starts
)
select summary.*, start as occurred_at, $1 as subject_id
  from page,
       lateral (select count(*) as readings, round(avg(celsius)::numeric, 2)::float8 as celsius,
                       min(celsius) as min_celsius, max(celsius) as max_celsius,
                       round(avg(humidity)::numeric, 2)::float8 as humidity
                  from temperature_readings
                 where subject_id = $1 and occurred_at >= greatest(start, $2) and occurred_at < stop) as summary
 order by start desc

-- The series $1, $2, $3 by the minutes, hours or days ($6) of the zone $7, with means of $8 decimals if that is
-- given. Each period that has readings is found from the one after it, so that a page reads only its own.
with recursive period (start, stop) as (
    select least($5::timestamptz, $9::timestamptz, 'infinity'), null::timestamptz where coalesce($10::text, '') is not null
    union all
    select start_of($6, last, $7), start
      from period, measured_before($1, $2, $3, start) as last
     where last >= coalesce($4::timestamptz, '-infinity')
), page as (
    select start, greatest(start, $4) as since, stop from period where stop is not null limit $11
)
select readings, coalesce(round(mean::numeric, $8::int)::float8, mean) as value, lowest as min, highest as max,
       (select round(avg(humidity::numeric), 2)::float8 from temperature_readings
         where ($2, $3) = ('temperature', '°C') and subject_id = $1 and occurred_at >= since and occurred_at < stop
       ) as humidity,
       start as occurred_at, $1 as subject_id
  from page, measured_between($1, $2, $3, since, stop), mean_of(total, readings, lowest, highest) as mean
 order by start desc

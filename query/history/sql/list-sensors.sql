with recursive sensors (subject_id) as (
    select min(subject_id) from temperature_readings
    union all
    select (select min(subject_id) from temperature_readings where subject_id > sensors.subject_id)
      from sensors
     where subject_id is not null
)
select latest.*
  from sensors,
       -- A reading that is dated in the future is the latest only for want of any other.
       lateral (select subject_id, occurred_at, celsius, humidity, battery from temperature_readings
                 where subject_id = sensors.subject_id
                   and occurred_at = coalesce(
                       (select max(occurred_at) from temperature_readings
                         where subject_id = sensors.subject_id and occurred_at <= now() + interval '5 minutes'),
                       (select min(occurred_at) from temperature_readings where subject_id = sensors.subject_id))
               ) as latest

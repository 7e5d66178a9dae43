with recursive sensors (subject_id) as (
    select min(subject_id) from temperature_readings
    union all
    select (select min(subject_id) from temperature_readings where subject_id > sensors.subject_id)
      from sensors
     where subject_id is not null
)
select latest.*
  from sensors,
       lateral (select subject_id, occurred_at, celsius, humidity, battery from temperature_readings
                 where subject_id = sensors.subject_id order by occurred_at desc limit 1) as latest

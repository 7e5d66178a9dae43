-- The locations from $1 until before $2, and each device's nearest few on either side within $4 seconds.
-- Of a day that has more than three for each $3 seconds, it takes steps of that length. A step ends on the last
-- location within reach, so both ends of every longer silence are kept.
with recursive devices as materialized (
    select subject_id, row_number() over () as device from located_devices
), days as materialized (
    select subject_id, device, since, until,
           exists (select from locations
                    where subject_id = devices.subject_id and occurred_at >= since and occurred_at < until
                    order by occurred_at
                   offset 3 * 86400 / $3::int) as crowded
      from devices, generate_series($1::timestamptz, $2::timestamptz, '24 hours') as since,
           lateral (select least(since + '24 hours', $2) as until) as ending
), steps as (
    select days.subject_id, device, until, occurred_at, latitude, longitude, accuracy, from_file
      from days,
           lateral (select * from locations
                     where subject_id = days.subject_id and occurred_at >= since
                     order by occurred_at limit 1) as first
     where crowded
    union all
    select steps.subject_id, device, until, next.*
      from steps,
           lateral ((select occurred_at, latitude, longitude, accuracy, from_file from locations
                      where subject_id = steps.subject_id and occurred_at > steps.occurred_at
                        and occurred_at < least(steps.occurred_at + $3 * interval '1 second', until)
                      order by occurred_at desc limit 1)
                    union all
                    (select occurred_at, latitude, longitude, accuracy, from_file from locations
                      where subject_id = steps.subject_id and occurred_at > steps.occurred_at and occurred_at < until
                      order by occurred_at limit 1)
                    limit 1) as next
)
select device, occurred_at, latitude, longitude, accuracy, from_file from steps
union all
select device, occurred_at, latitude, longitude, accuracy, from_file
  from days,
       lateral (select * from locations
                 where subject_id = days.subject_id and occurred_at >= since and occurred_at < until
                 order by occurred_at) as fixes
 where not crowded
union all
select device, occurred_at, latitude, longitude, accuracy, from_file
  from devices,
       lateral ((select * from locations
                  where subject_id = devices.subject_id
                    and occurred_at < $1 and occurred_at >= $1 - $4::int * interval '1 second'
                  order by occurred_at desc limit 8)
                union all
                (select * from locations
                  where subject_id = devices.subject_id
                    and occurred_at >= $2 and occurred_at < $2 + $4 * interval '1 second'
                  order by occurred_at limit 8)) as nearest

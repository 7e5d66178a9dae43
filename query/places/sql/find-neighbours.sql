-- The last location before $1, and the first from $2 on.
select max((select max(occurred_at) from locations where subject_id = device.subject_id and occurred_at < $1)) as earlier_at,
       min((select min(occurred_at) from locations where subject_id = device.subject_id and occurred_at >= $2)) as later_at
  from located_devices as device

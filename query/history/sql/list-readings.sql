select celsius, humidity, battery, occurred_at, subject_id
  from temperature_readings
 where subject_id = $1
   and occurred_at >= coalesce($2::timestamptz, '-infinity')
   and occurred_at < least($3::timestamptz, $4::timestamptz, 'infinity') and coalesce($5::text, '') is not null
 order by occurred_at desc
 limit $6

-- A sensor has one reading for each instant, however many ways it arrived: the one that came last.
insert into temperature_readings as kept
select distinct on (subject_id, occurred_at) *
  from json_populate_recordset(null::temperature_readings, $1::json)
 order by subject_id, occurred_at, received_at desc, event_id desc
    on conflict (subject_id, occurred_at) do update
   set celsius = excluded.celsius, humidity = excluded.humidity, battery = excluded.battery,
       received_at = excluded.received_at, event_id = excluded.event_id
 where (excluded.received_at, excluded.event_id) > (kept.received_at, kept.event_id)

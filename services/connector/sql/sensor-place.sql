-- The last reading of sensor $1 that was polled from entity $2, or when the sensor was forgotten.
-- A pushed reading names no entity, and must not count: the pushes before it may have been lost.
-- Nor does one from a clock that was ahead.
select greatest(
    (select occurred_at
       from events
      where subject = 'home.temperature' and subject_id = $1 and payload ->> 'entity_id' = $2
        and occurred_at <= now() and occurred_at <= received_at
      order by occurred_at desc
      limit 1),
    (select max(occurred_at) from events where event_type = 'subject.forgotten' and subject_id = $1))

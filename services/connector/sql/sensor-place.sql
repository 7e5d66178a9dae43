-- The last event of the kind $3 about sensor $1 that was polled from entity $2, or when the sensor was forgotten.
-- A pushed reading names no entity, and must not count: the pushes before it may have been lost.
-- Nor does one from a clock that was ahead. $4 is a place that is known already, if there is one.
select greatest(
    $4::timestamptz,
    (select occurred_at
       from events
      where subject = $3 and subject_id = $1 and payload ->> 'entity_id' = $2
        and occurred_at > coalesce($4, '-infinity') and occurred_at <= now() and occurred_at <= received_at
      order by occurred_at desc
      limit 1),
    (select max(occurred_at) from events where event_type = 'subject.forgotten' and subject_id = $1))

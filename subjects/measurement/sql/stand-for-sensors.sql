-- The last event of each series of the sensors $1, but for those that are still being erased.
select raw, lane, received_at
  from measured_series() as series,
       lateral (select measured_before(subject_id, quantity, unit, 'infinity') as last offset 0) as found,
       lateral (select event_id from measured
                 where (subject_id, quantity, unit) = (series.subject_id, series.quantity, series.unit)
                   and occurred_at = last
                 limit 1) as reading,
       lateral (select raw, lane, received_at from events where id = event_id offset 0) as event
 where subject_id = any ($1::text[]) and not exists (select from forgetting where subject_id = series.subject_id)

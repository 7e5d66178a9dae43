-- A reading that is dated in the future is the latest only for want of any other.
select series.*, latest.*
  from measured_series() as series,
       lateral (select coalesce(measured_before(subject_id, quantity, unit, now() + interval '5 minutes'),
                                (select min(occurred_at) from measured
                                  where (subject_id, quantity, unit) = (series.subject_id, series.quantity, series.unit)
                                    and occurred_at >= now())) as latest_at
                offset 0) as found,
       lateral (select occurred_at, value, humidity, battery from measured
                 where (subject_id, quantity, unit) = (series.subject_id, series.quantity, series.unit)
                   and occurred_at = latest_at
                 limit 1) as latest
 order by subject_id collate "C", quantity collate "C", occurred_at desc

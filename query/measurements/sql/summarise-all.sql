-- Each series that has readings between the first and the last of the times $1, in all and between each two of
-- them. A point begins with the number of its start in $1, from 0.
with part as materialized (
    select number - 1 as number, since, until
      from unnest($1::timestamptz[], ($1::timestamptz[])[2:]) with ordinality as part (since, until, number)
     where until is not null
)
select series.*, whole.readings, whole.lowest as min, whole.highest as max,
       mean_of(whole.total, whole.readings, whole.lowest, whole.highest) as mean, points
  from measured_series() as series,
       lateral (select sum(readings)::bigint as readings, sum(total) as total,
                       min(lowest) as lowest, max(highest) as highest,
                       json_agg(json_build_array(number, mean_of(total, readings, lowest, highest), lowest, highest)
                                order by number) as points
                  from part, measured_between(series.subject_id, series.quantity, series.unit, since, until)
                 where readings > 0) as whole
 where whole.readings > 0
 order by subject_id collate "C", quantity collate "C", unit collate "C"

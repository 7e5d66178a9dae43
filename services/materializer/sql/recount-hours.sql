-- What the triggers should have left of the hours that begin within the Bounds $1 to $6.
insert into measured_hours
select subject_id, quantity, unit, hour_of(occurred_at), count(*), trim_scale(sum(value::numeric)), min(value), max(value)
  from measured
 where subject_id >= coalesce($4::text, $1::text) and subject_id <= coalesce($4, $2::text, chr(1114111))
   and subject_id is distinct from $1 and subject_id is distinct from $3::text
   and occurred_at >= coalesce(hour_of($5::timestamptz + interval '59:59.999999'), '-infinity')
   and occurred_at < coalesce(hour_of($6::timestamptz + interval '59:59.999999'), 'infinity')
 group by 1, 2, 3, 4

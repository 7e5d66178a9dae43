-- Of the series $1, $2, $3. The last two bounds keep the search out of times when only others were measured.
select value, humidity, battery, occurred_at, subject_id
  from measured
 where (subject_id, quantity, unit) = ($1::text, $2::text, $3::text)
   and occurred_at >= coalesce($4::timestamptz, '-infinity') and coalesce($7::text, '') is not null
   and occurred_at <= (select measured_before($1, $2, $3, least($5::timestamptz, $6::timestamptz, 'infinity')))
   and occurred_at >= (select min(occurred_at) from measured_hours where (subject_id, quantity, unit) = ($1, $2, $3))
 order by occurred_at desc
 limit $8

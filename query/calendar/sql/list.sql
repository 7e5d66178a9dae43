-- Those that overlap $1 to $2 in the zone $3, have the words $4 and share the event of $5. $6 turns the order.
select title, starts, nullif(ends, '') as ends, all_day, status, occurrence <> '' as recurs,
       nullif(location, '') as location, nullif(description, '') as description, nullif(calendar, '') as calendar,
       begins, subject_id
  from appointments,
       lateral (select case when zoned then starts_at else starts_at at time zone 'UTC' at time zone $3 end as begins,
                       case when zoned then ends_at else ends_at at time zone 'UTC' at time zone $3 end as finishes) as here
 where status <> 'removed'
   and tstzrange(starts_at, ends_at, '[]')
       && tstzrange($1::timestamptz - interval '1 day',
                    case when $2::timestamptz is not null then greatest($1, $2) + interval '1 day' end)
   and ($1 is null or finishes > $1 or begins >= $1)
   and ($2 is null or begins < $2)
   and ($4::text is null or strpos(lower(concat_ws(' ', title, location, description)), lower($4)) > 0)
   and ($5::text is null or subject_id = $5 or uid = (select nullif(uid, '') from appointments where subject_id = $5))
   and ($7::timestamptz is null
        or case when $6 then (begins, subject_id) < ($7, $8) else (begins, subject_id) > ($7, $8) end)
 order by case when $6 then begins end desc, case when $6 then subject_id end desc, begins, subject_id
 limit $9

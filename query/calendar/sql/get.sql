select title, starts, nullif(ends, '') as ends, all_day, status, occurrence <> '' as recurs,
       nullif(location, '') as location, nullif(description, '') as description, nullif(calendar, '') as calendar,
       subject_id
  from appointments
 where subject_id = $1 and status <> 'removed'

-- What takes place between $1 and $2 in any zone.
select subject_id, title, location, starts_at, ends_at, zoned, all_day, status = 'tentative'
  from appointments
 where tstzrange(starts_at, ends_at, '[]') && tstzrange($1::timestamptz - interval '1 day', $2::timestamptz + interval '1 day')
   and status in ('confirmed', 'tentative')
 order by starts_at, subject_id

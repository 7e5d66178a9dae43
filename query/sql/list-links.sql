-- An entry is listed where its first member is.
select saved_at, subject_id
  from links as link
 where not trashed
   and ($1::timestamptz is null or (saved_at, subject_id) < ($1, $2))
   and subject_id = (select subject_id from link_members(link.subject_id) limit 1)
 order by saved_at desc, subject_id desc
 limit $3

-- The next $4 links after the id $1, of those in $2 if that is given. With $3, only those that were fetched once.
select subject_id
  from links
 where subject_id > $1 and ($2::text[] is null or subject_id = any ($2))
   and not trashed and url_norm like 'http%' and (not $3 or status <> 'new')
 order by subject_id
 limit $4

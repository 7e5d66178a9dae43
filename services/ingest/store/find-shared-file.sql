-- The type and the name are those of the shared entry, whatever others call the same bytes.
select size, media_type, name
  from shared_links join subject_files using (subject_id)
 where files <> '{}' and files @> array[$1::text] and sha256 = $1 and role = 'upload'
 limit 1

-- The type and the name are those of the shared entry, whatever others call the same bytes.
select file.size, file.media_type, file.name
  from shared_links as shared join subject_files as file using (subject_id)
 where shared.files <> '{}' and shared.files @> array[$1::text] and file.sha256 = $1 and file.role = 'upload'
 limit 1

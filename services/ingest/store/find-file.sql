-- A file may have several roles and names. An upload's says most.
select size, media_type, name from subject_files where sha256 = $1 order by role <> 'upload' limit 1

select count(*) over (), link_name(title, url_norm), case kind when 'file' then 'File' end, subject_id
  from links
 where saved_at >= $1 and saved_at < $2 and not trashed and kind <> 'link'
 order by saved_at desc
 limit $3

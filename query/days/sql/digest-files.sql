select count(*) over (), link_name(title, url_norm), excerpt(note, 140), subject_id
  from links
 where saved_at >= $1 and saved_at < $2 and not trashed and kind = 'file'
 order by saved_at desc
 limit $3

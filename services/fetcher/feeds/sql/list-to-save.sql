select subject_id, found_id::text, found_at, feed_id, url, title, tags,
       exists (select from links where subject_id = link_id and trashed offset 0)
  from feed_items
 where to_save
 order by found_at
 limit 100

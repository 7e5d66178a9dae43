-- The link has to be stamped after its item was found, and after the rules that are to act on it.
select subject_id, found_id::text, greatest(found_at, (select max(since) from rules)), feed_id, url, title, tags,
       exists (select from links where subject_id = link_id and trashed offset 0)
  from feed_items
 where to_save
 order by found_at
 limit 100

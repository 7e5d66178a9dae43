-- Like each digest: how many there are from $1 until $2, and the title, detail and subject of $3 of them.
-- Here, those of the latest that the user made most of.
select (select count(*) from links where saved_at >= $1 and saved_at < $2 and not trashed and kind = 'link'),
       link_name(title, url_norm), excerpt(coalesce(nullif(note, ''), regexp_replace(host, '^www\.', '')), 140), subject_id
  from (select * from links where saved_at >= $1 and saved_at < $2 and not trashed and kind = 'link'
         order by saved_at desc limit 500) as link
 where not exists (select from merged_links where subject_id = link.subject_id and first_id <> subject_id)
 order by pinned desc, note <> '' desc, title <> '' desc, saved_at desc
 limit $3

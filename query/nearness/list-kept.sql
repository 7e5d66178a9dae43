-- The last $2 entries that were saved before $1. What a feed saved by itself says nothing of the user's taste
-- until they have read or pinned it.
select subject_id, links.title,
       concat_ws(' ', links.title, array_to_string(tags, ' '), e'\n',
                 (select left(coalesce(nullif(description, ''), text_content), 300) from link_content
                   where link_content.subject_id = links.subject_id)) as text
  from links
 where not trashed and alias_of is null and saved_at <= $1
   and (read or pinned or subject_id not in (select link_id from feed_items join feeds on feeds.subject_id = feed_id
                                              where save and state = 'saved'))
 order by saved_at desc, subject_id desc
 limit $2

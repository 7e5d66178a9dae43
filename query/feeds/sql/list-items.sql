-- The items of the feed $1, or of all, that are in the state $2, or in any.
select item.subject_id, feed_id, feeds.title as feed_title, url, item.title, summary, author, published, found_at, state,
       link_id, exists (select from links where subject_id = link_id and not trashed offset 0) as in_library,
       dated_at, item.subject_id as key
  from feed_items as item join feeds on feeds.subject_id = feed_id
 where subscribed and ($1::text is null or feed_id = $1) and ($2::text is null or state = $2)
   and ($3::timestamptz is null or (dated_at, item.subject_id) < ($3, $4::text))
 order by dated_at desc, item.subject_id desc
 limit $5

select count(*) as total, max(found_at) as as_of
  from feed_items join feeds on feeds.subject_id = feed_id
 where subscribed and ($1::text is null or feed_id = $1) and ($2::text is null or state = $2)

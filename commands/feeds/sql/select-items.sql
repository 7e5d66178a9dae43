-- The items $1; or else all that wait, of the feed $2 and found until $3. Each with the tags of its feed and $4.
select item.subject_id, state, found_id::text, feed_id, url, item.title,
       array(select tag from unnest(feed_tags(feeds) || $4::text[]) with ordinality as given (tag, place)
              group by tag order by min(place)),
       exists (select from links where subject_id = link_id and not trashed offset 0)
  from feed_items as item join feeds on feeds.subject_id = feed_id
 where item.subject_id = any ($1::text[])
    or $1 is null and subscribed and state = 'waiting' and ($2::text is null or feed_id = $2)
       and ($3::timestamptz is null or found_at <= $3)
 order by dated_at, item.subject_id

-- The feed whose address, as it was given or as it is now, has the id $1; and whether any feed is named $1.
select subject_id, subscribed, problem is not null as failing, tags,
       exists (select from feeds where subject_id = $1) as taken
  from (select) as asked
       left join (select subject_id, subscribed, problem, feed_tags(feeds) as tags
                    from feeds where given_id = $1 or address_id = $1
                   order by subscribed desc, address_id = $1 desc, subscribed_at limit 1) as feed on true

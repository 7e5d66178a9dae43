-- The feed $1, or all of them; with their addresses if $2.
select subject_id, case when $2::boolean then address end as url, host, title, custom_title,
       nullif(site_url, '') as site_url, feed_tags(feeds) as tags, save,
       case when problem is not null then 'failing' when started_at is null then 'new' else 'ok' end as status,
       problem, failing_since, retry_at, subscribed_at,
       (select max(dated_at) from feed_items where feed_id = feeds.subject_id) as last_item_at,
       coalesce(waiting, 0) as waiting
  from feeds
       left join (select feed_id as subject_id, count(*) as waiting from feed_items
                   where state = 'waiting' and ($1::text is null or feed_id = $1) group by 1) as inbox using (subject_id)
 where subscribed and ($1 is null or subject_id = $1)
 order by lower(title), subject_id

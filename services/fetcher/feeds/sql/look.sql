-- A row for the one fetcher that polls: where the user last changed a feed, and whether items are to be saved.
select (select max(position) from events where subject = 'web.feed' and event_type <> 'feed.polled'),
       (select min(found_at) from feed_items where to_save) is not null
 where (select in_step()) and (select pg_try_advisory_lock(hashtextextended('feeds', 0)))

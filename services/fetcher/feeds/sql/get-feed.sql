select address, basis::text, basis_correlation::text, last_poll::text, salt::text, own_title, site_url, etag,
       last_modified, problem, feed_tags(feeds), save, changed_at, started_at, described_at, failing_since, retry_at,
       (select max(dated_at) from feed_items where feed_id = $1),
       (select in_step())
  from feeds
 where subject_id = $1 and subscribed

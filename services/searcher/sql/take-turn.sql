-- One searcher embeds at a time, so that two do not pay for the same link.
select pg_try_advisory_lock(hashtextextended('embedding', 0))

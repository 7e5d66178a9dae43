select subject_id, basis::text, last_poll is null, retry_at from feeds where subscribed

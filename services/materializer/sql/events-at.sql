-- The events at the positions $1, and whether each waits for a webhook.
select raw, lane, received_at, exists (select from webhook_queue where event_id = id offset 0)
  from events
 where position = any ($1::bigint[])
 order by position

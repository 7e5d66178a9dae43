-- All webhooks, the oldest first, or only $1.
select subject_id, name, url, event_types, q, imports, paused, created_at,
       (select count(*) from webhook_queue where webhook_id = subject_id) as waiting,
       last_delivered_at, failing_since, failure
  from webhooks, webhook_health(subject_id)
 where $1::text is null or subject_id = $1
 order by created_at, subject_id

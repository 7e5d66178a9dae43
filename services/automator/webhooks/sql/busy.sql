-- The webhooks for which anything waits.
select subject_id, changed_by::text
  from webhooks,
       lateral (select from webhook_queue where webhook_id = subject_id order by rank, position limit 1) as waiting

-- What has waited a day for the webhook $1, but for $2. It goes an hour's worth at a time, so as to make few events.
with expired as (
    select event_id, queued_at, rank from webhook_queue
     where webhook_id = $1 and queued_at < now() - interval '24 hours' and event_id not in (select unnest($2::uuid[]))
)
select event_id::text, case when rank < 2 then 'live' else 'bulk' end
  from expired
 where exists (select from expired where queued_at < now() - interval '25 hours')
 order by queued_at
 limit 2000

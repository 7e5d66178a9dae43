-- Takes out of the queue what the events above the position $1 have settled. Only a test is settled by a failure.
with record as materialized (
    select subject_id, event_type, causation_id, payload from events where position > $1 and subject || '' = 'agent.delivery'
), settled (webhook_id, event_id, most_rank) as (
    select subject_id, causation_id, case event_type when 'webhook.failed' then 0 else 2 end
      from record where event_type in ('webhook.delivered', 'webhook.failed')
    union all
    select subject_id, id::uuid, 2
      from record, jsonb_array_elements_text(payload -> 'event_ids') as id
     where event_type in ('webhook.passed', 'webhook.abandoned')
)
-- One probe for each. A plan made for an empty queue would read all of a long one.
delete from webhook_queue
 where ctid = any (array(select waiting.ctid
                           from settled,
                                lateral (select ctid from webhook_queue
                                          where event_id = settled.event_id and webhook_id || '' = settled.webhook_id
                                            and rank + 0 <= most_rank offset 0) as waiting))

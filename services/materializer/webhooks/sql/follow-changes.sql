-- Webhooks have changed, by some of the events $1 or by a backup. Drops what waits for one that is gone or was paused,
-- and what overtook a new choice of events, as the bulk lane may when the ledger is refilled. Tells the channel $2.
with dropped as (
    delete from webhook_queue
     where webhook_id not in (select subject_id from webhooks where not paused)
        or webhook_id in (select subject_id from events
                           where id = any ($1::uuid[]) and subject = 'agent.webhook' and payload -> 'paused' = 'true')
        or exists (select from webhooks join events as choice on choice.id = chosen_by
                    where webhooks.subject_id = webhook_id and chosen_by = any ($1::uuid[])
                      and (select received_at > choice.received_at and stream_seq > choice.stream_seq
                             from events where id = event_id))
)
select pg_notify($2, '')

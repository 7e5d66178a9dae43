-- Queues the events $1 for the webhooks that want them, and tells the channel $2 if there are any.
with wanting as materialized (
    select webhooks.subject_id as webhook_id, event_types, imports, paused, choice.received_at, choice.stream_seq,
           array(select replace(replace(type, '_', '\_'), '*', '%') from unnest(event_types) as type) as patterns
      from webhooks join events as choice on choice.id = chosen_by
), queued as (
    insert into webhook_queue (event_id, webhook_id, rank, position)
    select id, webhook_id, case when subject = 'agent.delivery' then 0 when lane = 'live' then 1 else 2 end, position
      from events as event, wanting
     where id = any ($1::uuid[])
       and case
           when subject = 'agent.delivery' then subject_id = webhook_id
           when paused or subject in ('token', 'session', 'agent.webhook') or not event_type like any (patterns) then false
           when event_type = 'subject.forgotten' and event_type <> all (event_types) then false
           -- Either will do: a clock may be slow, and a new stream counts from 1.
           when event.received_at < wanting.received_at and event.stream_seq < wanting.stream_seq then false
           when imports then true
           when source = 'import' or (select event_type = 'import.started' from events where id = event.correlation_id) then false
           -- So is a feed's backlog: what its first poll found, and an archive that it opens later.
           when event_type = 'feed_item.found'
           then payload ->> 'state' <> 'earlier'
                and exists (select from feeds
                             where feeds.subject_id = event.payload ->> 'feed_id' and started_at <= event.received_at)
           when lane = 'live' then true
           -- All of the bulk lane is an import, but for what began as a change to what was here, or in a feed.
           else exists (
                    select from events as root
                     where root.id = event.correlation_id
                       and root.event_type like any ('{link.edited, link.trashed, link.restored, change.undone,
                                                       subject.forgotten, %.requested, rule.%, feed%}'))
           end
       -- Two materializers may store an event after its delivery.
       and not exists (select from events as effect
                        where effect.causation_id = event.id and effect.event_type || '' = 'webhook.delivered'
                          and effect.subject_id || '' = webhook_id)
        on conflict do nothing
    returning 1
)
select pg_notify($2, '') where exists (table queued)

-- Webhooks. Their secrets are only in their events' bytes.
create table webhooks (
    subject_id  text collate "C" primary key,
    name        text not null,
    url         text not null,
    event_types text[] not null,
    q           text,
    imports     boolean not null,
    paused      boolean not null,
    created_at  timestamptz not null,
    changed_by  uuid not null, -- the last event to set anything
    chosen_by   uuid not null  -- the last to change which events it is given
);

-- What has yet to be sent. This is no fold, and `rebuild` leaves it alone: a row comes when its event is news.
create table webhook_queue (
    event_id   uuid not null,
    webhook_id text collate "C" not null,
    rank       int not null, -- 0 for a test, 1 for the live lane and 2 for the bulk lane
    position   bigint not null,
    queued_at  timestamptz not null default now(),
    primary key (event_id, webhook_id)
);
create index webhook_queue_turn_idx on webhook_queue (webhook_id, rank, position);

create index events_attempts_idx on events (subject_id, event_type, occurred_at)
 where subject = 'agent.delivery' and event_type in ('webhook.delivered', 'webhook.failed');

-- A webhook is failing from the first failure after its last delivery.
create function webhook_health(text) returns table (last_delivered_at timestamptz, failing_since timestamptz, failure text)
language sql stable rows 1 as $$
    select delivered.at, failed.since, failed.reason
      from (select max(occurred_at) as at from lifestream.events
             where subject = 'agent.delivery' and event_type = 'webhook.delivered' and subject_id = $1) as delivered,
           lateral (select min(occurred_at) as since, (array_agg(payload ->> 'reason' order by occurred_at desc))[1] as reason
                      from lifestream.events
                     where subject = 'agent.delivery' and event_type = 'webhook.failed' and subject_id = $1
                       and occurred_at > coalesce(delivered.at, '-infinity')) as failed
$$;

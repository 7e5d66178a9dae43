create table rules (
    subject_id text collate "C" primary key,
    name       text not null,
    q          text not null,
    paused     boolean not null,
    created_at timestamptz not null,
    since      timestamptz not null, -- it acts on what has come to match from then on
    event_id   uuid not null         -- of the rule.set that has its changes
);

create index events_ruled_idx on events ((payload ->> 'rule_id'), received_at)
 where event_type = 'link.edited' and payload ? 'rule_id';

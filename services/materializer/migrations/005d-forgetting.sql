-- Forgetting, which has three stages: the ledger, the stream, and PostgreSQL's files.

-- Beside `tombstones`: the spans of time that were forgotten. Each has what occurred from since until before until.
create table forgotten_spans (
    root         text collate "C" primary key, -- the subject of its tombstone
    subject      text collate "C" not null,
    subject_id   text collate "C", -- null for all the subjects of that kind
    since        timestamptz not null,
    until        timestamptz not null,
    forgotten_at timestamptz not null
);
create index forgotten_spans_subject_idx on forgotten_spans (subject, until);

create function spans_around(subject text, subject_id text, occurred_at timestamptz) returns setof forgotten_spans
language sql stable as $$
    select * from lifestream.forgotten_spans as span
     where span.subject = $1 and coalesce(span.subject_id = $2, true) and since <= $3 and $3 < until
$$;

-- Forgotten subjects that still have events in the ledger. The root is the subject of the tombstone.
create table forgetting (
    subject      text collate "C" not null,
    subject_id   text collate "C" not null,
    root         text collate "C" not null,
    forgotten_at timestamptz not null,
    since        timestamptz not null,
    until        timestamptz not null,
    turn         bigint not null default 0, -- the lowest goes next
    primary key (subject, subject_id, root)
);

-- Where else the stream has had an event, beside its stream_seq.
create table repeats (
    id         uuid not null,
    stream_seq bigint not null,
    primary key (id, stream_seq)
);

-- Where the stream may still have an erased event.
create table erasures (
    bulk       boolean not null, -- part of a large forget, which the small ones pass
    stream_seq bigint not null,
    id         uuid not null,
    root       text collate "C" not null,
    primary key (bulk, stream_seq, id)
);
create index erasures_root_idx on erasures (root, bulk);

create index dead_letters_subject_idx on dead_letters (subject_id);

-- The stream is to be read from this message on. Doing so once finds the repeats that it holds already.
alter table checkpoint rename erase_from to reread_from;
alter table checkpoint rename erase_requests to reread_requests;
update checkpoint set reread_from = 1, reread_requests = reread_requests + 1;

-- One row. A round of scrubbing serves all the requests that came before it began.
create table scrubbing (
    sole        boolean primary key default true check (sole),
    requested   bigint not null,
    begun       bigint not null default 0,
    finished    bigint not null default 0,
    tables_left text[] not null default '{}',
    obstacle    text -- why it cannot go on for now
);
insert into scrubbing (requested) select exists (select from tombstones)::int;

-- Files that erased events named, or that none came to name. Each goes from the store, unless something else names it.
create table doomed_files (
    sha256   text collate "C" primary key,
    tried_at timestamptz,
    obstacle text -- why it is still there
);

create view forgetting_status as
select exists (select from forgetting) or exists (select from erasures)
       or exists (select from checkpoint where reread_from is not null) and exists (select from tombstones) as erasing,
       exists (select from forgetting) or exists (select from scrubbing where finished < requested) as scrubbing,
       (select obstacle from scrubbing) as obstacle,
       (select count(*) from doomed_files) as files,
       (select min(obstacle) from doomed_files) as files_obstacle;

-- What `forget` erases. Erasing, its plan and the plan of a recovery all go by these.

-- The subjects that go with $1: itself, and the annotations that it has or had.
create function subjects_going_with(text) returns setof text language sql stable rows 2 as $$
    select $1 collate "C"
    union
    select subject_id from lifestream.events where event_type = 'annotation.added' and payload ->> 'link_subject_id' = $1
$$;

-- The oldest $4 events, or all, of a subject that a tombstone dated $3 covers. Tombstones stay.
create function events_covered(subject text, subject_id text, timestamptz, bigint,
                               since timestamptz default '-infinity', until timestamptz default 'infinity')
returns setof uuid
language sql stable as $$
    select id from lifestream.events
     where subject = $1 and subject_id = $2 and received_at <= $3 and event_type <> 'subject.forgotten'
       and occurred_at >= since and occurred_at < until
     order by occurred_at limit $4
$$;

-- The events in a span: of the subject $2, or of the whole kind $1 if that is null.
create function events_in_span(text, text, since timestamptz, until timestamptz)
returns table (id uuid, subject text, subject_id text, received_at timestamptz) language sql stable as $$
    select event.id, known.subject, known.subject_id, event.received_at
      from lifestream.subjects as known,
           lateral (select id, received_at, event_type from lifestream.events
                     where subject = known.subject and subject_id = known.subject_id
                       and occurred_at >= since and occurred_at < until
                    offset 0) as event
     where known.subject = $1 and ($2 is null or known.subject_id = $2) and event_type <> 'subject.forgotten'
$$;

-- The subjects whose last word lies in a span. A folded one goes whole, or an appointment that was moved there would
-- return to where it stood before.
create function subjects_standing_in_span(text, text, since timestamptz, until timestamptz) returns setof text
language sql stable as $$
    select subject_id collate "C"
      from lifestream.events_in_span($1, $2, since, until) as event
     where id = (select id from lifestream.events
                  where subject = $1 and subject_id = event.subject_id and event_type <> 'subject.forgotten'
                  order by received_at desc, id desc limit 1)
$$;

-- The events $1 and all that they led to, each with the one of the roots $2 that it came from.
create function with_effects(uuid[], text[])
returns table (id uuid, root text, subject text, subject_id text) language sql stable as $$
    with recursive doomed (id, root) as (
        select * from unnest($1, $2)
        union
        select effect.id, root
          from doomed, lateral (select id from lifestream.events where causation_id = doomed.id offset 0) as effect
    )
    select doomed.id, root, subject, subject_id
      from doomed, lateral (select subject, subject_id, event_type from lifestream.events where id = doomed.id offset 0) as event
     where event_type <> 'subject.forgotten'
$$;

-- Forgetting, which has three stages: the ledger, the stream, and PostgreSQL's files.

-- Forgotten subjects that still have events in the ledger. The root is the subject of the tombstone.
create table forgetting (
    subject      text collate "C" not null,
    subject_id   text collate "C" not null,
    root         text collate "C" not null,
    forgotten_at timestamptz not null,
    turn         bigint not null default 0, -- the lowest goes next
    primary key (subject, subject_id)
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

create view forgetting_status as
select exists (select from forgetting) or exists (select from erasures)
       or exists (select from checkpoint where reread_from is not null) and exists (select from tombstones) as erasing,
       exists (select from forgetting) or exists (select from scrubbing where finished < requested) as scrubbing,
       (select obstacle from scrubbing) as obstacle;

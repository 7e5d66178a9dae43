-- The ledger, and the state that is folded from it. Ids sort bytewise, which is also the fastest.

create table events (
    id             uuid primary key,
    occurred_at    timestamptz not null,
    received_at    timestamptz not null,
    source         text collate "C" not null,
    subject        text collate "C" not null,
    subject_id     text collate "C" not null,
    event_type     text collate "C" not null,
    schema_version int not null,
    payload        jsonb not null,
    correlation_id uuid,
    causation_id   uuid,
    stream_seq     bigint, -- lineage only: a restored stream uses its numbers again
    lane           text not null,
    raw            bytea not null,
    position       bigint not null -- the order of arrival here, which is also the order of commits
);
create index events_subject_idx on events (subject, subject_id, occurred_at desc);
create index events_type_idx on events (event_type, occurred_at desc);
create index events_source_idx on events (source, occurred_at desc);
create index events_occurred_idx on events (occurred_at);
create index events_correlation_idx on events (correlation_id);
create index events_causation_idx on events (causation_id) where causation_id is not null;
create unique index events_position_idx on events (position);
create index events_new_version_idx on events (event_type, schema_version) where schema_version > 1;

create table dead_letters (
    hash         text collate "C" primary key, -- SHA-256 of raw
    failed_at    timestamptz not null default now(),
    reason       text not null,
    event_id     uuid not null, -- made from the hash if the message could not be read
    subject_id   text collate "C", -- if it is known
    nats_subject text not null,
    stream_seq   bigint,
    raw          bytea not null
);
create index dead_letters_event_idx on dead_letters (event_id);

create table subjects (
    subject      text collate "C" not null,
    subject_id   text collate "C" not null,
    created_at   timestamptz not null,
    display_name text,
    visibility   text not null default 'private',
    meta         jsonb not null default '{}',
    primary key (subject_id, subject)
);

-- subject_id is a hash of url_norm, and so keeps it unique however long it is.
create table links (
    subject_id   text collate "C" primary key,
    url          text not null,
    url_norm     text not null,
    host         text collate "C" not null,
    status       text not null,
    outcome      text, -- of the last fetch
    title        text not null, -- the user's, else the page's
    user_title   text not null,
    note         text not null,
    description  text not null, -- the user's
    tags         text[] not null, -- the user's, then the machine's that still show; before tag_aliases
    tag_slugs    text[] collate "C" not null,
    user_tags    text[] not null,
    visibility   text not null,
    read         boolean not null,
    archived     boolean not null,
    pinned       boolean not null,
    trashed      boolean not null,
    saved_at     timestamptz not null,
    modified_at  timestamptz not null,
    alias_of     text collate "C", -- the page that this link proved to be
    fetch_error  text,
    enrich_error text,
    share_key    text collate "C", -- unless it is private
    needs_approval boolean not null -- before its summary and machine tags are public
);
create index links_share_idx on links (share_key) where share_key is not null;
create index links_saved_idx on links (saved_at, subject_id);
create index links_alias_idx on links (alias_of) where alias_of is not null;
create index links_tags_idx on links using gin (tag_slugs);

-- The links that show as one entry with $1, which need not have been saved itself. The first stands for all.
create function link_members(text) returns table (subject_id text, trashed boolean, saved_at timestamptz)
language sql stable as $$
    select member.subject_id, member.trashed, member.saved_at
      from (select coalesce((select alias_of from lifestream.links where subject_id = $1), $1) as id) as page,
           lifestream.links as member
     where (member.subject_id = page.id and member.alias_of is null or member.alias_of = page.id)
       and member.trashed = coalesce((select trashed from lifestream.links where subject_id = $1), false)
     order by member.saved_at, member.subject_id
$$;

create table link_content (
    subject_id    text collate "C" primary key,
    final_url     text,
    title         text,
    text_content  text,
    fetch_error   text,
    reading_html  text,
    author        text,
    published     text,
    site_name     text,
    description   text,
    canonical_url text,
    image_url     text,
    media_type    text,
    word_count    bigint not null,
    truncated     boolean not null,
    supplied      boolean not null
);

create table link_metadata (
    subject_id    text collate "C" primary key,
    tags          text[] not null, -- as the machine gave them
    summary_short text,
    summary_long  text,
    language      text,
    model_version text,
    input_hash    text collate "C"
);
create index link_metadata_input_idx on link_metadata (input_hash) where input_hash is not null;

-- What the agents still have to do.
create table work (
    subject_id text collate "C" not null,
    task       text collate "C" not null,
    lane       text collate "C" not null,
    queue      text collate "C" not null,
    due_at     timestamptz not null,
    cause_id   uuid not null,
    correlation_id uuid not null,
    attempts   bigint not null,
    reason     text,
    primary key (subject_id, task)
);
create index work_due_idx on work (task, lane, queue, due_at);

-- Tasks whose bulk lane the user has paused.
create table paused_tasks (
    subject_id text collate "C" primary key,
    task       text collate "C" not null
);

-- Every tag on a link outside the trash, with how many links have it from whom; before tag_aliases.
create table tag_spellings (
    name          text collate "C" primary key,
    slug          text collate "C" not null,
    key           text collate "C" not null, -- the slug with its plural folded
    user_links    bigint not null,
    model_links   bigint not null,
    builtin_links bigint not null
);
create index tag_spellings_key_idx on tag_spellings (key);

create view tags as
select slug, key, (array_agg(name order by user_links desc, name))[1] as name,
       sum(user_links)::bigint as user_links, sum(model_links)::bigint as model_links,
       sum(builtin_links)::bigint as builtin_links
  from tag_spellings
 group by key, slug;

-- A tag that was renamed or merged. Each to_slug leads to itself, so one look-up is enough.
create table tag_aliases (
    subject_id text collate "C" not null,
    slug       text collate "C" primary key,
    key        text collate "C" not null,
    to_slug    text collate "C" not null,
    to_name    text not null
);
create index tag_aliases_key_idx on tag_aliases (key);
create index tag_aliases_to_idx on tag_aliases (to_slug);

create table todos (
    subject_id   text collate "C" primary key,
    source       text not null,
    title        text not null,
    project      text,
    labels       text[] not null,
    due_at       text, -- a date, or a time with or without a zone, as its source gave it
    created_at   timestamptz not null,
    modified_at  timestamptz not null,
    completed_at timestamptz,
    completions  bigint not null,
    deleted      boolean not null
);
create index todos_created_idx on todos (created_at, subject_id);

create table temperature_readings (
    subject_id  text collate "C" not null,
    occurred_at timestamptz not null,
    celsius     double precision not null,
    humidity    double precision,
    battery     double precision,
    received_at timestamptz not null,
    event_id    uuid not null,
    primary key (subject_id, occurred_at)
);

create table annotations (
    subject_id      text collate "C" primary key,
    link_subject_id text collate "C" not null,
    quote           text not null,
    note            text not null,
    created_at      timestamptz not null
);
create index annotations_link_idx on annotations (link_subject_id);
create index annotations_created_idx on annotations (created_at, subject_id);

-- Subjects that were forgotten, and the ids of the events erased with them, so that neither comes back.
create table tombstones (
    subject_id   text collate "C" primary key,
    forgotten_at timestamptz not null
);
create table forgotten_events (
    id uuid primary key
);

-- One row: how far the stream and the ledger are known to hold the same events.
create table checkpoint (
    sole           boolean primary key default true check (sole),
    stream_seq     bigint not null default 0, -- all messages up to this one are here
    stream_time    timestamptz,               -- which was stored at this time
    stream_gaps    bigint not null default 0, -- while this many numbers had no message
    position       bigint not null default 0, -- all events up to this one are among them
    position_gaps  bigint not null default 0, -- positions that have no event
    consumers      text,                      -- when the materializer's were created
    database       text,                      -- the database_identity() that was compared
    erase_from     bigint,                    -- forgotten messages may remain from this one on
    erase_requests bigint not null default 0,
    hold_until     timestamptz,               -- a backup is being loaded
    fold_version   int not null default 1     -- of the code that made the state tables
);

-- Changes if the server restarts or the schema is loaded again, which is how an older database comes back.
create function database_identity() returns text language sql stable as $$
    select extract(epoch from pg_postmaster_start_time()) || ' ' || to_regclass('lifestream.checkpoint')::oid
$$;

-- False while the ledger may lack part of the log. Work that is due by then may have been done already.
create function in_step() returns boolean language sql stable as $$
    select exists (select from lifestream.checkpoint
                    where database = lifestream.database_identity() and coalesce(hold_until < now(), true))
$$;

-- Compares a state table, for the keys above $3 and up to $4, with the temporary table of the same name in
-- which a rebuild has made those rows anew. Returns the keys that differ, and replaces their rows if asked.
create function settle(state_table text, key text, above text, up_to text, repair boolean) returns setof text
language plpgsql as $$
declare
    differing text[];
begin
    execute format('with stored as (select * from lifestream.%1$I where %2$I > $1 and %2$I <= $2)
                    select array_agg(distinct %2$I)
                      from ((table stored except all table pg_temp.%1$I)
                            union all (table pg_temp.%1$I except all table stored)) as rows', state_table, key)
       into differing using above, coalesce(up_to, chr(1114111));
    if repair and differing is not null then
        execute format('delete from lifestream.%I where %I = any ($1)', state_table, key) using differing;
        execute format('insert into lifestream.%1$I select * from pg_temp.%1$I where %2$I = any ($1)', state_table, key)
          using differing;
    end if;
    return query select unnest(differing);
end
$$;

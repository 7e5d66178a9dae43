-- The rows of the new tables and columns come with the rebuild that this release's folds call for.

-- All that visitors may see, of each link that is shared. Nothing public reads any other table of links.
create table shared_links (
    subject_id     text collate "C" primary key,
    page           text collate "C" not null, -- the same for links that proved to be one page
    listed         boolean not null,
    share_key      text collate "C" not null,
    shared_at      timestamptz not null,
    saved_at       timestamptz not null,
    url            text not null,
    title          text not null,
    summary        text not null,
    description    text not null,
    tags           text[] not null,
    tag_identities text[] collate "C" not null,
    files          text[] collate "C" not null -- the SHA-256 of each that visitors may download
);
create index shared_links_key_idx on shared_links (share_key);
create index shared_links_files_idx on shared_links using gin (files) where files <> '{}';
create index shared_links_page_idx on shared_links (page);
create index shared_links_listed_idx on shared_links (shared_at, subject_id) where listed;
drop index links_share_idx, links_public_idx;

-- The other dates that a link has stood under, before imports of it were undone.
create table former_saves (
    subject_id text collate "C" not null,
    saved_at   timestamptz not null,
    primary key (subject_id, saved_at)
);
create index former_saves_saved_idx on former_saves (saved_at, subject_id);

-- A slug in these tables and in links.tag_slugs is an identity, as subjects/tags/renames.h describes.
alter table tag_spellings drop constraint tag_spellings_pkey, add primary key (name, slug);
alter table tag_aliases
    alter to_name drop not null,
    add given_as text collate "C",
    add renamed_at timestamptz,
    add binds_machines boolean;
create index tag_aliases_given_idx on tag_aliases (given_as);

create function tag_names(names text[], identities text[]) returns text[] language sql stable as $$
    select array(select coalesce((select to_name from lifestream.tag_aliases where slug = tag.identity), tag.name)
                   from unnest(names, identities) as tag (name, identity))
$$;

-- The identities that show as the slug $1.
create function tag_identities(text) returns text[] language sql stable as $$
    select coalesce((select array_agg(slug) from lifestream.tag_aliases where to_slug = $1), array[$1 collate "C"])
$$;

-- The slug that a search for $1 means: a name that nothing shows any longer stands for what it was renamed to.
create function tag_sought(text) returns text language sql stable as $$
    select coalesce((select to_slug from lifestream.tag_aliases as alias
                      where given_as = $1 and binds_machines
                        and not exists (select from lifestream.tag_spellings
                                         where key = alias.key and slug = any (lifestream.tag_identities($1)))), $1)
$$;

-- A failure that lies in the future shows that the clock has been set back.
alter table work add deferred_at timestamptz;
drop index work_due_idx;
create index work_due_idx on work (task, lane, queue, due_at) include (deferred_at);
create function is_due(due_at timestamptz, deferred_at timestamptz) returns boolean language sql stable as $$
    select deferred_at is null or due_at <= now() or deferred_at > now()
$$;

-- fold_version is that of the last whole rebuild, and newest_fold that of the newest materializer to have started.
alter table checkpoint add newest_fold int not null default 1;

-- Every claim of work calls it. In plain SQL, it would be parsed and planned each time.
create or replace function in_step() returns boolean language plpgsql stable as $$
begin
    return exists (select from lifestream.checkpoint
                    where database = lifestream.database_identity() and coalesce(hold_until < now(), true)
                      and fold_version >= newest_fold);
end $$;

-- How far a link has been read, and where in its text a highlight stands.
alter table links add progress double precision not null default 0, add place text, add place_at timestamptz;
alter table annotations add anchor jsonb not null default '{}';

-- The links that show as one entry with $1, which need not have been saved itself. merge_links() alone says which
-- those are; nearly every link is alone, and so is not in merged_links.
create function entry_members(text) returns setof text language sql stable as $$
    select unnest(coalesce((select array(select subject_id from lifestream.merged_links
                                          where page = own.page and first_id = own.first_id)
                              from lifestream.merged_links as own where own.subject_id = named.id),
                           array[named.id]))
      from (select coalesce((select subject_id from lifestream.links where subject_id = $1),
                            (select min(subject_id || '') from lifestream.links where alias_of = $1 and not trashed)) as id
            offset 0) as named
     where named.id is not null
$$;

create or replace function link_members(text) returns table (subject_id text, trashed boolean, saved_at timestamptz)
language sql stable as $$
    select member.subject_id, member.trashed, member.saved_at
      from lifestream.entry_members($1) as id,
           lateral (select * from lifestream.links where links.subject_id = id limit 1) as member
     order by member.saved_at, member.subject_id
$$;

-- The fold gives a todo its state. The update only bridges the time until the rebuild.
alter table todos add state text not null default 'open';
update todos set state = case when deleted then 'deleted' else 'completed' end where deleted or completed_at is not null;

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

-- What `status` and a job's progress would otherwise count each time. Triggers keep it as an index is kept, and
-- `rebuild` checks it. A count of zero has no row.
create table tallies (
    name   text collate "C" primary key, -- words with a space between them, as the functions below make them
    amount bigint not null
);
create type tally_change as (name text collate "C", amount bigint);

-- The job whose progress a row is tallied under, if any. A live one is small, and is counted when someone asks.
create function tallied_job(lane text, correlation_id uuid) returns uuid language sql immutable as $$
    select case when lane = 'bulk' then correlation_id end
$$;

create function requesting_job(subject text, lane text, correlation_id uuid, causation_id uuid) returns uuid
language sql immutable as $$
    select case when subject = 'link' and causation_id is null then lifestream.tallied_job(lane, correlation_id) end
$$;

-- The tallies in which one row of each table counts. A null is none.
create function event_tallies(event_type text, schema_version int, job uuid)
returns setof text language sql immutable as $$
    values ('events'),
           (case when schema_version > 1 then 'version ' || schema_version::text || ' ' || event_type end),
           ('requested ' || job::text)
$$;

create function link_tallies(status text, trashed boolean, enrich_error text)
returns setof text language sql immutable as $$
    values ('links ' || case when trashed then 'trashed' else status end),
           (case when enrich_error is not null and not trashed then 'enrich_failures' end)
$$;

-- Work that is only waiting for its next round counts nowhere.
create function work_tallies(task text, lane text, job uuid, is_retry boolean)
returns setof text language sql immutable as $$
    values ('work ' || task || ' ' || lane || case when is_retry then ' retrying' else ' due' end),
           (case when is_retry then 'retrying ' else 'due ' end || job::text)
$$;

create function tally(text) returns bigint language sql stable as $$
    select coalesce((select amount from lifestream.tallies where name = $1), 0)
$$;

-- In PL/pgSQL, so that a tallied job waits for no lock on the table of work.
create function progress_of(job uuid, out requested bigint, out due bigint, out retrying bigint)
language plpgsql stable as $$
begin
    select lifestream.tally('requested ' || job), lifestream.tally('due ' || job), lifestream.tally('retrying ' || job)
      into requested, due, retrying;
    if requested > 0 or (select lane = 'bulk' from lifestream.events where correlation_id = job limit 1) then
        return;
    end if;
    with own as (select subject, subject_id, causation_id from lifestream.events where correlation_id = job)
    select (select count(*) from own where subject = 'link' and causation_id is null),
           count(distinct subject_id) filter (where attempts = 0 and deferred_at is null),
           count(distinct subject_id) filter (where attempts > 0)
      into requested, due, retrying
      from lifestream.work
     where subject_id = any (array(select subject_id from own)) and correlation_id = job;
end
$$;

-- What the triggers should have left.
create function recount_tallies() returns setof tally_change language sql stable as $$
    select name collate "C", count(*)
      from lifestream.events,
           lifestream.event_tallies(event_type, schema_version,
                                    lifestream.requesting_job(subject, lane, correlation_id, causation_id)) as name
     where name is not null group by 1
    union all
    select name collate "C", count(*)
      from lifestream.links, lifestream.link_tallies(status, trashed, enrich_error) as name
     where name is not null group by 1
    union all
    select name collate "C", count(distinct subject_id)
      from lifestream.work, lifestream.work_tallies(task, lane, lifestream.tallied_job(lane, correlation_id), attempts > 0) as name
     where name is not null and (attempts > 0 or deferred_at is null) group by 1
    union all
    select 'dead_letters', count(*) from lifestream.dead_letters having count(*) > 0
$$;

-- Its argument is 1 for rows that came, and -1 for rows that went. A link's rows in work come and go together, so
-- a link with two tasks counts once in its job's progress. Rows that are alike are counted before any name is made.
create function follow_tallies() returns trigger language plpgsql as $$
declare
    changes lifestream.tally_change[];
    emptied text[];
begin
    case tg_table_name
    when 'events' then
        changes := array(
            select (name collate "C", sum(amount))::lifestream.tally_change
              from (select event_type, schema_version,
                           lifestream.requesting_job(subject, lane, correlation_id, causation_id) as job, count(*) as amount
                      from changed group by 1, 2, 3) as alike,
                   lifestream.event_tallies(event_type, schema_version, job) as name
             where name is not null group by name collate "C");
    when 'links' then
        changes := array(
            select (name collate "C", sum(amount))::lifestream.tally_change
              from (select status, trashed, enrich_error, count(*) as amount from changed group by 1, 2, 3) as alike,
                   lifestream.link_tallies(status, trashed, enrich_error) as name
             where name is not null group by name collate "C");
    when 'work' then
        changes := array(
            select (name collate "C", count(distinct subject_id))::lifestream.tally_change
              from (select task, lane, lifestream.tallied_job(lane, correlation_id) as job, attempts > 0 as is_retry,
                           array_agg(subject_id) as subject_ids
                      from changed where attempts > 0 or deferred_at is null group by 1, 2, 3, 4) as alike,
                   lifestream.work_tallies(task, lane, job, is_retry) as name, unnest(subject_ids) as subject_id
             where name is not null group by name collate "C");
    when 'dead_letters' then
        changes := array(select ('dead_letters', count(*))::lifestream.tally_change from changed having count(*) > 0);
    end case;
    if cardinality(changes) = 0 then
        return null;
    end if;

    with counted as (
        insert into lifestream.tallies as kept
        select name, amount * tg_argv[0]::int from unnest(changes)
            on conflict (name) do update set amount = kept.amount + excluded.amount
        returning name, amount
    )
    select array_agg(name) into emptied from counted where amount = 0;
    if emptied is not null then
        delete from lifestream.tallies where name = any (emptied);
    end if;
    return null;
end
$$;

create trigger tally_came after insert on events referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on events referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on links referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on links referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on work referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on work referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on dead_letters referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on dead_letters referencing old table as changed execute function follow_tallies('-1');

insert into tallies select * from recount_tallies();

-- Long events without their long fields, so that folding a link does not read its page.
create table abridged_events (
    subject_id text collate "C" not null,
    id         uuid not null,
    raw        bytea not null,
    primary key (subject_id, id)
);

-- For `rebuild`.

create function kinds_in_ledger() returns setof text language sql stable rows 10 as $$
    with recursive kinds (subject) as (
        select min(subject) from lifestream.events
        union all
        select (select min(subject) from lifestream.events where subject > kinds.subject) from kinds where subject is not null
    )
    select subject from kinds where subject is not null
$$;

create function name_in_id(subject_id text) returns text language sql immutable as $$
    select substring(subject_id from '^(?:[^:]*:)?(.*)$')
$$;

-- Compares the rows of a state table that meet a condition with the temporary table of the same name, in which a
-- rebuild has made them anew. Returns the keys that differ, and replaces their rows if asked.
drop function settle;
create function settle(state_table text, key text, condition text, repair boolean) returns setof text
language plpgsql as $$
declare
    differing text[];
begin
    execute format('with stored as (select * from lifestream.%1$I where %3$s)
                    select array_agg(distinct %2$I)
                      from ((table stored except all table pg_temp.%1$I)
                            union all (table pg_temp.%1$I except all table stored)) as rows', state_table, key, condition)
       into differing;
    if repair and differing is not null then
        execute format('delete from lifestream.%I where %I = any ($1) and %s', state_table, key, condition) using differing;
        execute format('insert into lifestream.%1$I select * from pg_temp.%1$I where %2$I = any ($1)', state_table, key)
          using differing;
    end if;
    return query select unnest(differing);
end
$$;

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

-- Of two whose numbers clash, the one that was received first keeps its choice, in whatever order they arrive.
-- Those that were numbered without a received_at keep what they have.
alter table numbers add received_at timestamptz;
drop function assign_number;
create function assign_number(subject text, seen timestamptz, received timestamptz) returns void
language plpgsql as $$
declare
    choice int;
    first_choice int;
    holder lifestream.numbers;
begin
    delete from lifestream.numbers where displaced and subject_id = subject and received_at > received;
    first_choice := (select number from lifestream.number_of(subject));
    choice := first_choice;
    loop
        select * into holder from lifestream.numbers where number = choice;
        if holder.subject_id is null or holder.received_at > received then
            delete from lifestream.numbers where number = choice;
            insert into lifestream.numbers values (choice, choice <> first_choice, seen, subject, received);
            if holder.subject_id <> subject then
                perform lifestream.assign_number(holder.subject_id, holder.first_seen, holder.received_at);
            end if;
            return;
        end if;
        exit when holder.subject_id = subject;
        choice := choice % 2147483647 + 1;
    end loop;
end
$$;

-- Words are the searcher's now. Lists by state must do without it.
drop table search;
drop index link_metadata_language_idx;
create index links_pinned_idx on links (saved_at, subject_id) where pinned;
create index links_visibility_idx on links (visibility, saved_at, subject_id) where visibility <> 'private';
create index links_failed_idx on links (saved_at, subject_id)
 where outcome in ('blocked', 'gone', 'failed') or fetch_error is not null;

-- The files that a subject's events name, in the order in which they first did.
create table subject_files (
    subject_id text collate "C" not null,
    number     int not null,
    sha256     text collate "C" not null,
    role       text not null,
    media_type text not null,
    size       bigint not null,
    url        text,
    name       text,
    width      bigint not null, -- 0 if it is not known
    height     bigint not null,
    primary key (subject_id, number)
);
create index subject_files_sha256_idx on subject_files (sha256);

-- Notes and uploaded files are entries too. They are few among the links, whose counts and lists stay as quick.
alter table links add kind text not null default 'link', add file_name text, add file_size bigint not null default 0;
alter table shared_links add kind text not null default 'link', add text text, add media_type text;
create index links_kind_idx on links (kind, saved_at, subject_id) include (read, archived, trashed) where kind <> 'link';
drop index links_saved_idx;
create index links_saved_idx on links (saved_at, subject_id) include (read, archived, trashed, kind);

alter table links add icon text collate "C", add thumbnail text collate "C", add pictures_outcome text;

-- What became of each picture and icon of the page that shows. Other pages that use the address go by it.
create table link_pictures (
    subject_id text collate "C" not null,
    number     int not null,
    url        text collate "C" not null,
    role       text not null,
    sha256     text collate "C",
    reason     text, -- why it has none
    tried_at   timestamptz not null,
    primary key (subject_id, number)
);
create index link_pictures_url_idx on link_pictures (hashtextextended(url, 0), tried_at);

-- Which page a link shows, which one was held back, and whether its address still leads there.
alter table links
    add version text, -- the id of a content.fetched, as held_version is
    add restored_at timestamptz,
    add held_version text,
    add held_back text,
    add has_source boolean not null default false,
    add dead_since timestamptz,
    add dead_reason text;
create index links_dead_idx on links (saved_at, subject_id) where dead_since is not null;
create index links_held_idx on links (saved_at, subject_id) where held_back is not null;

-- Checks for dead links.
create table checks (
    subject_id   text collate "C" primary key,
    whole        boolean not null, -- of the whole library
    requested_at timestamptz not null,
    finished_at  timestamptz,
    problem      text,
    links        bigint not null,
    checked      bigint not null,
    died         bigint not null,
    revived      bigint not null,
    failing      bigint not null,
    unsure       bigint not null
);

-- What the enricher learns the user's tags from. links.removed_tags has identities.
alter table links add removed_tags text[] collate "C" not null default '{}';
alter table link_metadata add personal_tags text[] not null default '{}';

-- For finding a tag's doubles.
create function tag_initials(text) returns text language sql immutable as $$
    select regexp_replace($1, '([^-])[^-]*-?', '\1', 'g')
$$;
create index tag_spellings_letters_idx on tag_spellings (replace(key, '-', ''));
create index tag_spellings_initials_idx on tag_spellings (tag_initials(key)) where key like '%-%';

-- Each time that a tag was deleted, unless that has been undone.
create view standing_deletions as
select subject_id, payload ->> 'name' as name, correlation_id, received_at
  from events as deletion
 where subject = 'tag' and event_type || '' = 'tag.deleted'
   and not exists (select from events
                    where subject = 'tag' and subject_id = deletion.subject_id and event_type || '' = 'change.undone'
                      and payload ->> 'change_id' = deletion.correlation_id::text);

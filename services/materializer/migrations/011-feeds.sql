-- A feed that the user follows, or once did.
create table feeds (
    subject_id        text collate "C" primary key,
    subscribed        boolean not null,
    subscribed_at     timestamptz not null,
    changed_at        timestamptz not null, -- the received_at of its last event
    salt              uuid not null, -- of its items' keys, so that a feed that was forgotten begins anew
    host              text not null,
    title             text not null, -- the user's, else its own, else its host
    custom_title      text,
    tags              text[] not null, -- as they were given; feed_tags() has their present names
    tag_slugs         text[] not null,
    tagged_at         timestamptz not null,
    save              boolean not null,
    address           text not null, -- may hold a secret
    given_id          text collate "C" not null, -- hashes of the address that the user gave, and of where that led
    address_id        text collate "C" not null,
    basis             uuid not null, -- the event that gave the address; all below is of the polls since
    basis_correlation uuid not null,
    last_poll         uuid, -- of those that wrote an event
    own_title         text not null,
    site_url          text not null,
    etag              text not null,
    last_modified     text not null,
    started_at        timestamptz, -- when it was first read
    described_at      timestamptz,
    problem           text,
    failing_since     timestamptz,
    retry_at          timestamptz
);
create index feeds_given_idx on feeds (given_id);
create index feeds_address_idx on feeds (address_id);

-- Each once. A name follows the first rename that took it away after it was given.
create function feed_tags(feed feeds) returns text[] language sql stable as $$
    select array(
        select (array_agg(coalesce(alias.to_name, nullif(alias.to_slug, tag.slug), tag.name) order by place))[1]
          from unnest(feed.tags, feed.tag_slugs) with ordinality as tag (name, slug, place)
               left join lateral (select to_name, to_slug from lifestream.tag_aliases
                                   where given_as = tag.slug and coalesce(renamed_at > feed.tagged_at, true)
                                   order by renamed_at limit 1) as alias on true
         group by coalesce(alias.to_slug, tag.slug)
         order by min(place))
$$;

create table feed_items (
    subject_id text collate "C" primary key,
    feed_id    text collate "C" not null,
    keys       text[] collate "C" not null, -- by any of which it is known again
    url        text not null,
    link_id    text collate "C" not null,
    title      text not null,
    summary    text not null,
    author     text not null,
    published  timestamptz,
    found_id   uuid not null,
    found_at   timestamptz not null,
    dated_at   timestamptz not null, -- the earlier of published and found_at
    state      text not null,        -- waiting, saved, dismissed or earlier
    to_save    boolean not null,     -- the fetcher has yet to make its link, with these tags
    tags       text[] not null
);
create index feed_items_keys_idx on feed_items using gin (keys) with (fastupdate = off);
create index feed_items_feed_idx on feed_items (feed_id, dated_at, subject_id);
create index feed_items_state_idx on feed_items (state, dated_at, subject_id) include (feed_id, found_at);
create index feed_items_to_save_idx on feed_items (found_at) where to_save;

-- Tells the fetcher at a glance whether the user has changed a feed.
create index events_feeds_idx on events (position) where subject = 'web.feed' and event_type <> 'feed.polled';

-- An item is forgotten with its feed, and with its link.
create index events_item_feed_idx on events ((payload ->> 'feed_id')) where event_type = 'feed_item.found';
create index events_item_link_idx on events ((payload ->> 'link_id')) where event_type = 'feed_item.found';

create or replace function subjects_going_with(text) returns setof text language sql stable rows 2 as $$
    select $1 collate "C"
    union
    select subject_id from lifestream.events where event_type = 'annotation.added' and payload ->> 'link_subject_id' = $1
    union
    select subject_id from lifestream.events where event_type = 'feed_item.found' and payload ->> 'feed_id' = $1
    union
    select subject_id from lifestream.events where event_type = 'feed_item.found' and payload ->> 'link_id' = $1
$$;

-- A link that was saved from a feed names the item as its cause, but is not erased with it.
create function outlives_cause(event_type text, payload jsonb) returns boolean language sql immutable as $$
    select case when event_type = 'link.added' then coalesce(payload ->> 'source_context' ~ '^feed:[0-9a-f]{16}$', false)
                else false end
$$;

create or replace function with_effects(uuid[], text[])
returns table (id uuid, root text, subject text, subject_id text) language sql stable as $$
    with recursive doomed (id, root) as (
        select * from unnest($1, $2)
        union
        select effect.id, root
          from doomed, lateral (select id from lifestream.events
                                 where causation_id = doomed.id and not lifestream.outlives_cause(event_type, payload)
                                offset 0) as effect
    )
    select doomed.id, root, subject, subject_id
      from doomed, lateral (select subject, subject_id, event_type from lifestream.events where id = doomed.id offset 0) as event
     where event_type <> 'subject.forgotten'
$$;

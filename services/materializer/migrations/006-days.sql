-- The user's days. They are read from indexes by instant, so they suit any time zone and there is no total to keep
-- right. No index here takes a row for a reading, an agent's event or an import's.

-- Whether an event is something that the user did, to one thing or a few.
create function is_deed(event_type text, source text, lane text) returns boolean language sql immutable as $$
    select (event_type in ('link.added', 'link.written', 'link.uploaded', 'link.progressed', 'annotation.added',
                           'item.created', 'item.completed')
            or event_type in ('link.edited', 'link.trashed') and lane = 'live')
           and source <> 'import' and source not like 'agent:%'
$$;
create index events_deeds_idx on events (event_type, occurred_at) where is_deed(event_type, source, lane);

create function is_mass_change(event_type text, source text, lane text) returns boolean language sql immutable as $$
    select event_type in ('link.edited', 'link.trashed') and lane = 'bulk'
           and source <> 'import' and source not like 'agent:%'
$$;
create index events_mass_idx on events (correlation_id, occurred_at) where is_mass_change(event_type, source, lane);

create index events_undone_idx on events ((payload ->> 'change_id'), subject_id) where event_type = 'change.undone';

create function is_undone(change uuid, subject_id text) returns boolean language sql stable as $$
    select exists (select from lifestream.events
                    where event_type = 'change.undone' and payload ->> 'change_id' = $1::text and subject_id = $2)
$$;

-- Whether a link was read before an event, as its fold has it: a save can only set that, and must be live or the first.
create function was_read(link text, before timestamptz) returns boolean language sql stable as $$
    select coalesce((
        select payload @> '{"read": true}' from lifestream.events as said
         where subject = 'link' and subject_id = $1 and received_at < $2
           and case event_type
               when 'link.edited' then payload ? 'read'
               when 'link.added' then payload @> '{"read": true}' and (lane = 'live' or not exists (
                   select from lifestream.events
                    where subject = 'link' and subject_id = $1 and event_type || '' = 'link.added'
                      and received_at < said.received_at))
               end
           and not lifestream.is_undone(correlation_id, subject_id)
         order by received_at desc limit 1), false)
$$;

-- Each time that an unread link was marked as read, if it still is. A call of was_read() takes as long as ten looks
-- at a link's events, so only the few links that were ever read before get one.
create index events_read_idx on events (occurred_at) include (subject_id, received_at)
 where event_type = 'link.edited' and lane = 'live' and source not like 'agent:%' and payload @> '{"read": true}';
create function links_read(since timestamptz, until timestamptz) returns table (subject_id text, occurred_at timestamptz)
language sql stable as $$
    select subject_id, occurred_at from lifestream.events as marked
     where event_type = 'link.edited' and lane = 'live' and source not like 'agent:%' and payload @> '{"read": true}'
       and occurred_at >= since and occurred_at < until
       and (select read and not trashed from lifestream.links where subject_id = marked.subject_id)
       and case when exists (select from lifestream.events
                              where subject = 'link' and subject_id = marked.subject_id and received_at < marked.received_at
                                and event_type || '' in ('link.added', 'link.edited') and payload @> '{"read": true}' offset 0)
                then not lifestream.was_read(subject_id, received_at) else true end
       and not exists (select from lifestream.merged_links
                        where subject_id = marked.subject_id and first_id <> subject_id offset 0)
$$;

-- Each time that a todo was completed, unless it was reopened within the hour. A recurring one is reopened at the
-- very instant, which takes nothing back.
create function todos_completed(since timestamptz, until timestamptz) returns table (subject_id text, occurred_at timestamptz)
language sql stable as $$
    select distinct subject_id, occurred_at from lifestream.events as done
     where event_type = 'item.completed' and occurred_at >= since and occurred_at < until
       and not exists (select from lifestream.events
                        where event_type = 'item.reopened' and subject_id || '' = done.subject_id
                          and occurred_at > done.occurred_at and occurred_at < done.occurred_at + interval '1 hour'
                       offset 0)
$$;

create function event_types_in_ledger() returns setof text language sql stable rows 30 as $$
    with recursive types (name) as (
        select min(event_type) from lifestream.events
        union all
        select (select min(event_type) from lifestream.events where event_type > types.name) from types where name is not null
    )
    select name from types where name is not null
$$;

-- The types beyond $1 that have events in a span of time. One whose first there has a cause is an agent's.
create function other_types(declared text[], since timestamptz, until timestamptz) returns setof text
language sql stable rows 3 as $$
    select name from lifestream.event_types_in_ledger() as name
     where name <> all (declared)
       and (select causation_id is null and source not like 'agent:%' from lifestream.events
             where event_type = name collate "C" and occurred_at >= since and occurred_at < until
             order by occurred_at limit 1)
$$;

create function excerpt(text, letters int) returns text language sql immutable as $$
    select left($1, letters) || case when length(left($1, letters + 1)) > letters then '…' else '' end
$$;

-- Unlike url, url_norm has no password in it.
create function link_name(title text, url_norm text) returns text language sql immutable as $$
    select lifestream.excerpt(coalesce(nullif(title, ''), regexp_replace(url_norm, '^https?://(www\.)?|/$', '', 'g')), 200)
$$;

-- The strings of a payload may be of any length.
create function abridge_payload(jsonb) returns json language sql immutable as $$
    select json_object_agg(key, case jsonb_typeof(value) when 'string' then to_jsonb(lifestream.excerpt(value #>> '{}', 600))
                                     else value end)
      from jsonb_each($1)
$$;

-- The days between the instants $1, numbered from 1.
create function days_between(timestamptz[]) returns table (number int, since timestamptz, until timestamptz)
language sql immutable as $$
    select number, $1[number], $1[number + 1] from generate_series(1, cardinality($1) - 1) as number
$$;

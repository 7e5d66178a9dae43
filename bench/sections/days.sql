-- Ten years of a busy life, up to 2026, written straight into the tables: each day has 30 saves, 7 links read,
-- 5 highlights, 6 todos done, 10 commits, 60 listens and 240 locations. Readings, one every 35 seconds, make up the
-- rest of the ledger, from the end backwards. Every event has the bytes of the one that is there already.
create temporary table ticks as
select n, timestamptz '2026-01-01 00:00Z' - n * interval '24 minutes' as at from generate_series(1, 219000) as n;

insert into links
select link.*
  from (select n, at, array['tag' || mod(n, 97), 'tag' || mod(n, 13) + 100] as tags from ticks where mod(n, 2) = 0) as saves,
       (select links as model from links limit 1) as one,
       jsonb_populate_record(model, jsonb_build_object(
           'subject_id', 'link:' || left(md5(n::text), 16), 'title', 'Article ' || n, 'saved_at', at, 'read', mod(n, 8) = 0,
           'tags', tags, 'tag_slugs', tags, 'user_tags', tags[1:1])) as link;

insert into annotations (subject_id, link_subject_id, quote, note, created_at)
select 'anno:' || n, 'link:' || left(md5(n::text), 16), repeat('A passage. ', 15), '', at from ticks where mod(n, 12) = 0;

insert into todos (subject_id, source, title, labels, created_at, modified_at, completed_at, completions, deleted, state)
select 'todo:' || n, 'todo', 'Todo ' || n, '{}', at, at, at, 1, false, 'completed' from ticks where mod(n, 10) = 0;

insert into listens (subject_id, occurred_at, artist_id, artist, track, received_at, event_id)
select 'track:' || mod(n, 5000), at, 'artist:' || mod(n, 300), 'Artist ' || mod(n, 300), 'Track ' || mod(n, 5000), at,
       md5(n::text)::uuid
  from ticks;

insert into locations (subject_id, occurred_at, latitude, longitude, from_file, received_at, event_id)
select 'device:phone', at + quarter * interval '6 minutes', 52.5 + 0.03 * (mod(n, 60) between 18 and 38)::int, 13.4, false, at,
       md5(n::text)::uuid
  from ticks, generate_series(0, 3) as quarter;

create temporary table lived as
select at + delay as at, source, subject, case subject when 'link' then 'link:' || left(md5(n::text), 16) else prefix || n end as id,
       type, payload::jsonb
  from ticks,
       (values (2, interval '0', 'phone', 'link', null, 'link.added', '{"url": "https://example.com/"}'),
               (2, '2 seconds', 'agent:fetcher', 'link', null, 'content.fetched', '{}'),
               (2, '3 seconds', 'agent:enricher', 'link', null, 'enrichment.completed', '{}'),
               (8, '3 hours', 'phone', 'link', null, 'link.progressed', '{"progress": 0.5}'),
               (8, '4 hours', 'phone', 'link', null, 'link.edited', '{"read": true}'),
               (12, '0', 'phone', 'annotation', 'anno:', 'annotation.added', '{}'),
               (10, '0', 'todo', 'todo.item', 'todo:', 'item.completed', '{}'),
               (6, '0', 'git', 'commit', 'commit:', 'commit.made', '{}'),
               (1, '0', 'player', 'music', 'track:', 'listen.recorded', '{}'))
           as kinds (every, delay, source, subject, prefix, type, payload)
 where mod(n, every) = 0;

create temporary view readings as
select timestamptz '2026-01-01 00:00Z' - n * interval '35 seconds' as at, 'sensor:room_' || mod(n, 8) as id, n
  from generate_series(1, (select %(events)s - count(*) from lived)) as n;

-- Indexes are made far faster than they are kept up.
create temporary table dropped as
select indexname, indexdef from pg_indexes
 where schemaname = 'lifestream' and tablename = 'events' and indexname <> 'events_pkey';
do $$ begin execute (select 'drop index ' || string_agg(indexname, ', ') from dropped); end $$;
alter table events disable trigger user;

insert into events
select lpad(to_hex(position), 32, '0')::uuid, at, at, source, subject, id, type, 1, payload,
       lpad(to_hex(position), 32, '0')::uuid, null, null, 'live', (select raw from events where event_type = 'commit.made'),
       position
  from (select *, 1000 + row_number() over (order by at) as position
          from (table lived
                union all
                select at, 'home', 'home.temperature', id, 'reading.recorded', '{}' from readings) as every) as numbered;

insert into temperature_readings (subject_id, occurred_at, celsius, received_at, event_id)
select id, at, 18 + mod(n, 50) / 10.0, at, md5(n::text)::uuid from readings;

do $$ begin execute (select string_agg(indexdef, '; ') from dropped); end $$;

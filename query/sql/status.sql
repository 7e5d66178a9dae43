-- $1 and $2 pair each declared event type with the newest version that this release can apply.
select json_build_object('total', tally('links new') + tally('links fetched') + tally('links enriched') + tally('links error'),
                         'new', tally('links new'), 'fetched', tally('links fetched'),
                         'enriched', tally('links enriched'), 'error', tally('links error'),
                         'trashed', tally('links trashed')) as links,
       tally('enrich_failures') as enrich_failures,
       tally('events') as events,
       tally('dead_letters') as dead_letters,
       (select coalesce(sum(amount), 0)::bigint
          from (select string_to_array(name, ' ') as word, amount from tallies where name like 'version %' offset 0) as stored
          join unnest($1::text[], $2::int[]) as known (event_type, version) on event_type = word[3]
         where word[2]::int > known.version) as events_too_new,
       (select coalesce(json_agg(pending order by task, lane desc), '[]')
          from (select word[2] as task, word[3] as lane, coalesce(sum(amount) filter (where word[4] = 'due'), 0) as due,
                       coalesce(sum(amount) filter (where word[4] = 'retrying'), 0) as retrying
                  from tallies, string_to_array(name, ' ') as word
                 where name like 'work %' group by 1, 2) as pending) as work,
       array(select task from paused_tasks order by task) as paused,
       (select json_build_object('finished_at', to_char(occurred_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
                                 'age_seconds', greatest(extract(epoch from now() - occurred_at), 0)::bigint,
                                 'file', payload ->> 'file')
          from events where event_type = 'backup.finished' order by occurred_at desc limit 1) as last_backup,
       (select to_json(stages) from forgetting_status as stages) as forgetting,
       in_step() as in_step

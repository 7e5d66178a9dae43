-- $1 and $2 pair each declared event type with the newest version that this release can apply.
select (select json_build_object('total', count(*) filter (where not trashed),
                                 'new', count(*) filter (where not trashed and status = 'new'),
                                 'fetched', count(*) filter (where not trashed and status = 'fetched'),
                                 'enriched', count(*) filter (where not trashed and status = 'enriched'),
                                 'error', count(*) filter (where not trashed and status = 'error'),
                                 'trashed', count(*) filter (where trashed))
          from links) as links,
       (select count(*) from events) as events,
       (select count(*) from dead_letters) as dead_letters,
       (select count(*)
          from unnest($1::text[], $2::int[]) as known (event_type, version) join events using (event_type)
         where schema_version > 1 and schema_version > known.version) as events_too_new,
       (select coalesce(json_agg(pending order by task, lane desc), '[]')
          from (select task, lane, count(*) filter (where attempts = 0) as due,
                       count(*) filter (where attempts > 0) as retrying
                  from work group by task, lane) as pending) as work,
       array(select task from paused_tasks order by task) as paused,
       (select json_build_object('finished_at', to_char(occurred_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
                                 'age_seconds', greatest(extract(epoch from now() - occurred_at), 0)::bigint,
                                 'file', payload ->> 'file')
          from events where event_type = 'backup.finished' order by occurred_at desc limit 1) as last_backup,
       (select to_json(stages) from forgetting_status as stages) as forgetting,
       in_step() as in_step

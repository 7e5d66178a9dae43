-- The import $1, or with null the last thousand.
select started.id::text as correlation_id, started.occurred_at as started_at,
       started.payload ->> 'name' as name, started.payload ->> 'format' as format,
       case when since.undone then 'undone' when since.cancelled then 'cancelled'
            when since.counts is not null then 'finished' else 'unfinished' end as state,
       since.finished_at,
       coalesce((since.counts -> 'new')::bigint, 0) as new,
       coalesce((since.counts -> 'merged')::bigint, 0) as merged,
       coalesce((since.counts -> 'unchanged')::bigint, 0) as unchanged,
       coalesce((since.counts -> 'skipped')::bigint, 0) as skipped
  from events as started,
       lateral (select bool_or(event_type = 'import.undone') as undone,
                       bool_or(event_type = 'import.cancelled') as cancelled,
                       max(occurred_at) filter (where event_type = 'import.finished') as finished_at,
                       (array_agg(payload) filter (where event_type = 'import.finished'))[1] as counts
                  from events
                 where subject = 'import' and subject_id = started.subject_id) as since
 where started.event_type = 'import.started' and ($1::uuid is null or started.id = $1)
 order by started.occurred_at desc
 limit 1000

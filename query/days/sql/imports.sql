-- The imports that began from $1 until $2, and have not been undone.
select started.occurred_at, started.subject_id, started.payload ->> 'name' as name,
       coalesce((since.counts -> 'new')::bigint, 0) as new, coalesce((since.counts -> 'merged')::bigint, 0) as merged,
       since.counts is not null as finished, started.payload ->> 'format' = 'listenbrainz' as of_listens
  from events as started,
       lateral (select bool_or(event_type = 'import.undone') as undone,
                       (array_agg(payload) filter (where event_type = 'import.finished'))[1] as counts
                  from events where subject = 'import' and subject_id = started.subject_id) as since
 where started.event_type = 'import.started' and started.occurred_at >= $1 and started.occurred_at < $2
   and not since.undone
 order by started.occurred_at
 limit 100

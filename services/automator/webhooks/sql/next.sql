-- The first $3 events that wait for the webhook $1, but for $2; with $4, only its tests. The last column is true of a
-- fresh save whose page and tags may still be on their way.
select id::text, subject_id, rank = 0, lane,
       rank = 1 and event_type in ('link.added', 'link.written', 'link.uploaded') and queued_at > now() - interval '5 minutes'
       and (exists (select from work where subject_id = event.subject_id and lane = 'live' and attempts = 0)
            or (select max(received_at) from events where subject = 'link' and subject_id = event.subject_id)
               > now() - interval '3 seconds')
  from (select * from webhook_queue
         where webhook_id = $1 and rank <= case when $4 then 0 else 2 end and event_id not in (select unnest($2::uuid[]))
         order by rank, position limit $3) as queue,
       lateral (select id, subject_id, event_type, lane from events where id = event_id offset 0) as event
 order by rank, position

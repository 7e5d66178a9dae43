-- The listens that stand by the import $1 alone.
select listen.*
  from (select id, subject_id, occurred_at from events where correlation_id = $1 and subject = 'music' offset 0) as event,
       lateral (select event_id::text, occurred_at, received_at, artist, track from listens
                 where subject_id = event.subject_id and occurred_at = event.occurred_at and event_id = event.id
                offset 0) as listen

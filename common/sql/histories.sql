-- One probe for each pair. Given the arrays whole, a plan made for a small ledger reads every link's events.
-- $4 asks for long events abridged; their whole bytes are then never read.
select coalesce(abridged, raw), lane, received_at, abridged is not null
  from (select distinct unnest($1::text[])) as wanted (subject_id),
       (select distinct unnest($2::text[])) as kind (subject),
       lateral (select raw, lane, received_at, event_type, occurred_at,
                       case when $4 then (select raw from abridged_events where subject_id = wanted.subject_id and id = events.id)
                       end as abridged
                  from events
                 where subject = kind.subject and subject_id = wanted.subject_id
                offset 0) as event
 where event_type <> 'subject.forgotten' and least(occurred_at, received_at) <= coalesce($3::timestamptz, 'infinity')

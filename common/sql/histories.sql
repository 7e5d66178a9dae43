-- One probe for each pair. Given the arrays whole, a plan made for a small ledger reads every link's events.
select raw, lane, received_at
  from (select distinct unnest($1::text[])) as wanted (subject_id),
       (select distinct unnest($2::text[])) as kind (subject),
       lateral (select raw, lane, received_at, event_type, occurred_at
                  from events
                 where subject = kind.subject and subject_id = wanted.subject_id
                offset 0) as event
 where event_type <> 'subject.forgotten' and least(occurred_at, received_at) <= coalesce($3::timestamptz, 'infinity')

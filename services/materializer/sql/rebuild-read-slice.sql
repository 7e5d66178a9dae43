-- The events of the subject $1 from $2 and before $3, but for those of the folded kinds $4.
select raw, lane, received_at
  from kinds_in_ledger() as kind,
       lateral (select raw, lane, received_at, event_type from events
                 where subject = kind and subject_id = $1
                   and occurred_at >= coalesce($2::timestamptz, '-infinity') and occurred_at < $3::timestamptz
                offset 0) as event
 where kind <> all ($4::text[]) and event_type <> 'subject.forgotten'

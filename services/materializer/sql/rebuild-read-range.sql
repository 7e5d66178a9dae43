-- The events above the subject id $1 and up to $2; of that last one, only those of the folded kinds $3.
select raw, lane, received_at
  from kinds_in_ledger() as kind,
       lateral (select raw, lane, received_at, event_type from events
                 where subject = kind and subject_id > $1 and subject_id < coalesce($2, chr(1114111))
                union all
                select raw, lane, received_at, event_type from events
                 where subject = kind and subject_id = $2 and kind = any ($3::text[])
                offset 0) as event
 where event_type <> 'subject.forgotten'

-- With a subject_id, each subject that it stands for is read in order from the index, and without one each type that
-- was asked for. Appointments are dated by their start, so those to come are left out unless a filter asks.
select event.*, position::text as key
  from (select subject, subject_id from subjects
         where subject_id = any ($2::text || array(select subject_id from link_members($2)))
           and $2 is not null
        union all
        select null, null where $2 is null) as wanted,
       (select name collate "C" from event_types_in_ledger() as name
         where $3::text[] is not null and $2 is null and name like any ($3)
        union all
        select null where $3 is null or $2 is not null) as type,
       lateral (select raw, lane, received_at, stream_seq, position, occurred_at
                  from events
                 where ($2 is null or subject = wanted.subject and subject_id = wanted.subject_id)
                   and ($1::text is null or subject = $1)
                   and ($3 is null or case when $2 is null then event_type = type.name else event_type like any ($3) end)
                   and ($4::text is null or source = $4)
                   and ($5::uuid is null or correlation_id = $5)
                   and ($6::timestamptz is null or occurred_at >= $6)
                   and ($7::timestamptz is null or occurred_at < $7)
                   and (num_nonnulls($1, $2, $3, $5, $7) > 0 or subject <> 'appointment' or occurred_at <= now())
                   and ($8::text[] is null or event_type <> all ($8) and subject <> all ($8))
                   and ($9::timestamptz is null or occurred_at <= $9 and (occurred_at, position) < ($9, $10::bigint))
                 order by occurred_at desc, position desc
                 limit $11) as event
 order by occurred_at desc, position desc
 limit $11

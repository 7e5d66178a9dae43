select raw, lane, received_at, stream_seq, position
  from events
 where position > $1 and position <= $2
   and ($3::text is null or subject = $3)
   and ($4::text is null or subject_id = any ($4 || array(select subject_id from link_members($4))))
   and ($5::text[] is null or event_type like any ($5))
   and ($6::text is null or source = $6)
   and ($7::uuid is null or correlation_id = $7)
   and ($8::text[] is null or event_type <> all ($8) and subject <> all ($8))
 order by position
 limit $9

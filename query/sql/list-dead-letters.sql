select reason, event_id::text, subject_id, nats_subject, stream_seq, length(raw) as bytes, failed_at, hash
  from dead_letters
 where $1::timestamptz is null or (failed_at, hash) < ($1, $2)
 order by failed_at desc, hash desc
 limit $3

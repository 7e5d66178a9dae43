select subject_id, occurred_at, duration_ms, artist_id, artist, track, release
  from listens
 where occurred_at >= $1::timestamptz and occurred_at < $2::timestamptz
 order by occurred_at, subject_id

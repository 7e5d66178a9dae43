select artist, track, release, duration_ms, recording_mbid, client, occurred_at, subject_id
  from listens
 where ($1::text is null or subject_id = $1)
   and ($2::text is null or artist_id = $2)
   and occurred_at >= coalesce($3::timestamptz, '-infinity') and occurred_at < coalesce($4::timestamptz, 'infinity')
   and ($5::timestamptz is null or (occurred_at, subject_id) < ($5, $6::text))
 order by occurred_at desc, subject_id desc
 limit $7

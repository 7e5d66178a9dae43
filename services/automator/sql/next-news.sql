-- Up to $5 events of the lane $3, above the position $1 and up to $2, that were received from $4 on.
select position, id::text, event_type, subject, subject_id, source, received_at
  from events
 where position > $1 and position <= $2 and lane = $3 and received_at >= $4
 order by position
 limit $5

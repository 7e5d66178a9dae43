select raw, lane, received_at, stream_seq, position from events where id = $1

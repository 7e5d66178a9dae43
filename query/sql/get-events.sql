select raw, lane, received_at from events where id = any ($1::uuid[])

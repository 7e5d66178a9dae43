select raw, lane, received_at from events where position = any ($1::bigint[]) order by position

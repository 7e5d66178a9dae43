select raw, lane, received_at from events where event_type in ('token.created', 'token.revoked')

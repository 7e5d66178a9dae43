with added as (
    insert into dead_letters (hash, reason, event_id, subject_id, nats_subject, stream_seq, raw)
    values ($1, $2, $3, $4, $5, $6, decode($7, 'base64'))
        on conflict (hash) do nothing
)
select pg_notify($8, $9)

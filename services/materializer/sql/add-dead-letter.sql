with added as (
    insert into dead_letters (hash, reason, event_id, subject_id, nats_subject, stream_seq, raw)
    select $1, $2, $3, $4, $5, $6, decode($7, 'base64')
     where not exists (select from forgotten_events where id = $3)
        on conflict (hash) do nothing
    returning hash
)
select exists (select from added), pg_notify($8, $9)

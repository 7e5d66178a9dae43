-- As LsLedgerLook, for an index whose last event is $2 at the position $1.
select coalesce(max(position), 0),
       $2::uuid is null or exists (select from events where position = $1 and id = $2)
                        or exists (select from forgotten_events where id = $2) and max(position) >= $1,
       exists (select from forgetting),
       in_step(),
       (select min(applied_at) from migrations)
  from events

-- The ledger's last event; whether the ledger is whole; whether it is this copy's turn to be the follower $1; and
-- whether this is still the ledger that had the event $3 at the position $2.
select coalesce(last.position, 0), coalesce(last.id::text, ''), in_step(),
       pg_try_advisory_lock(hashtextextended('automator ' || $1::text, 0)),
       $3::uuid is null or exists (select from events where position = $2 and id = $3)
                        or exists (select from forgotten_events where id = $3) and last.position >= $2
  from (select) as always
       left join (select position, id from events order by position desc limit 1) as last on true

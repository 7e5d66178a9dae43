-- When a slice of about $3 events of the subject $1 begins, if it ends before $2; null if the rest is less.
select max((select occurred_at from events
             where subject = kind and subject_id = $1 and occurred_at < $2::timestamptz
             order by occurred_at desc offset $3 limit 1))
  from kinds_in_ledger() as kind
 where kind <> all ($4::text[])

-- Those of the ids $1 that the ledger has.
select id::text from events where id = any ($1::uuid[])

-- Tells the listeners, for when we commit, and finds which of the events in $1 the ledger has already.
select (select max(version) from migrations),
       (select max(position) from events),
       array(select id::text from events where id = any ($1::uuid[])),
       exists (select from tombstones) or exists (select from forgotten_spans),
       (select newest_fold from checkpoint),
       exists (select from tag_aliases),
       exists (select from webhooks),
       pg_notify($2, $3)

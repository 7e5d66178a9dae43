-- Drops the rows that the events $1 made, while the ledger still has those.
delete from {table}
 where ctid = any (array(select (select ctid from {table}
                                  where subject_id = event.subject_id and occurred_at = event.occurred_at
                                    and event_id = event.id)
                           from events as event
                          where id = any ($1::uuid[])))

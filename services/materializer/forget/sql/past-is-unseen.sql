-- Whether nothing can still see the database as it was before the transaction $1.
select not exists (select from pg_stat_activity
                    where coalesce(datname = current_database(), true) and age(backend_xmin) >= age($1::xid))
   and not exists (select from pg_replication_slots where greatest(age(xmin), age(catalog_xmin)) >= age($1::xid))

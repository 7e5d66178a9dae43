select pg_current_xact_id()::xid::text

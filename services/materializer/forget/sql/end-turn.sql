select pg_advisory_unlock_all();
reset idle_session_timeout;

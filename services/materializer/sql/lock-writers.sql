-- One writer at a time: a subject is then folded from all its events, and positions follow commits.
-- A copy that freezes while it holds the lock loses its connection, and the others go on.
select pg_advisory_xact_lock(hashtext('lifestream'), 0),
       set_config('idle_in_transaction_session_timeout', '20s', true)

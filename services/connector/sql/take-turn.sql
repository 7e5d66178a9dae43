select pg_try_advisory_lock(hashtextextended('connector ' || $1::text, 0))

select pg_advisory_unlock(hashtextextended('connector ' || $1::text, 0))

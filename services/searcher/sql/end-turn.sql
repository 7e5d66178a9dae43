select pg_advisory_unlock(hashtextextended('embedding', 0))

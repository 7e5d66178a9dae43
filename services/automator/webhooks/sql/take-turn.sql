-- The lock is kept until the connection ends. Asking again is how its holder learns that it still has it.
select in_step() and pg_try_advisory_lock(hashtextextended('automator webhooks', 0))

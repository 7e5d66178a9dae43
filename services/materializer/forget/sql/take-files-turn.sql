select pg_try_advisory_lock(hashtext('lifestream'), 3)

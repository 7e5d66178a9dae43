select pg_temp.check_copy()

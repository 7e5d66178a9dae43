select pg_temp.fill_copy()

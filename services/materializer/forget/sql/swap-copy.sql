select true from pg_temp.swap_copy()

select true from pg_temp.drop_copy()

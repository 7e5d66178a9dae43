select true from pg_temp.begin_copy(quote_ident($1)::regclass)

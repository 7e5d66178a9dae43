select true from pg_temp.rewrite_in_place(quote_ident($1)::regclass)

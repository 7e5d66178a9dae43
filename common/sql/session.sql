-- Every statement is written to use an index. Plans are kept, and one made while a table was empty
-- would otherwise scan it whole, again and again, as an import fills it.
set enable_seqscan = off;
set jit = off;
set search_path = lifestream;
set client_min_messages = warning;
select set_config(name, 'lz4', false)
  from pg_settings
 where name = 'default_toast_compression' and 'lz4' = any (enumvals);

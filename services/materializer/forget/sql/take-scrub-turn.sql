-- Whether it is our turn to scrub, whether we are a superuser, and whether the server's functions are ours to call.
-- A copy that freezes in its turn loses its connection, and the others go on.
select pg_try_advisory_lock(hashtext('lifestream'), 2),
       current_setting('is_superuser')::boolean,
       exists (select from pg_proc
                where proname = 'turn_wal' and pronamespace = to_regnamespace('lifestream_server')
                  and has_function_privilege(oid, 'execute')),
       set_config('idle_session_timeout', '20s', false)

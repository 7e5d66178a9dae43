-- What the server's process $1 is doing, in words. Statements are left out, since they may hold what the user saved.
select case when state like 'idle%' then 'it is waiting for the materializer'
            when wait_event is null then 'it is at work'
            else format('it waits for %s %s', wait_event_type, wait_event) end
       || coalesce((select ', held by ' || string_agg(format('process %s (%s)', pid, coalesce(nullif(application_name, ''), backend_type)), ' and ')
                      from pg_stat_activity where pid = any (pg_blocking_pids($1))), '')
  from pg_stat_activity
 where pid = $1

-- Where something forgotten remains, and whether it is our turn to erase it. A copy that freezes in its turn
-- loses its connection, and the others go on.
select in_ledger, in_stream, exists (select from scrubbing where finished < requested),
       case when not (in_ledger or in_stream) then false
            when pg_try_advisory_lock(hashtext('lifestream'), 1) then set_config('idle_session_timeout', '20s', false) <> ''
       end,
       exists (select from doomed_files)
  from (select exists (select from forgetting), exists (select from erasures) offset 0) as remains (in_ledger, in_stream)

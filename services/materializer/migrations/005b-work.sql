-- A failure that lies in the future shows that the clock has been set back.
alter table work add deferred_at timestamptz;
drop index work_due_idx;
create index work_due_idx on work (task, lane, queue, due_at) include (deferred_at);
create function is_due(due_at timestamptz, deferred_at timestamptz) returns boolean language sql stable as $$
    select deferred_at is null or due_at <= now() or deferred_at > now()
$$;

-- fold_version is that of the last whole rebuild, and newest_fold that of the newest materializer to have started.
alter table checkpoint add newest_fold int not null default 1;

-- Every claim of work calls it. In plain SQL, it would be parsed and planned each time.
create or replace function in_step() returns boolean language plpgsql stable as $$
begin
    return exists (select from lifestream.checkpoint
                    where database = lifestream.database_identity() and coalesce(hold_until < now(), true)
                      and fold_version >= newest_fold);
end $$;

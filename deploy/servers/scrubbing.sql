-- For a superuser, in lifestream's database, any number of times: lends the database's owner the two things that
-- `forget` needs of the server. A materializer that is a superuser runs this itself.
do $script$
declare
    owner constant regrole := (select datdba from pg_catalog.pg_database where datname = current_database());
begin
    -- Made anew, so that nothing in it is anyone else's.
    drop schema if exists lifestream_server cascade;
    create schema lifestream_server;

    -- The room on the disk that has the data directory, or null if `df` cannot tell.
    create function lifestream_server.free_bytes() returns bigint
    language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
    begin
        create temporary table disk (line text) on commit drop;
        copy pg_temp.disk from program 'df -Pk .';
        return (select max(substring(line from '(\d+) +\d+%')::bigint) * 1024 from pg_temp.disk);
    exception when external_routine_exception then
        return null;
    end
    $$;

    -- Ends the log's current file, which fills its rest with zeros, and makes a checkpoint if asked. Returns the
    -- names of that file, and of the oldest and the newest that there are.
    create function lifestream_server.turn_wal(with_checkpoint boolean, out ended text, out oldest text, out newest text)
    language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
    begin
        -- A file that nothing has been written to would not be ended.
        perform pg_logical_emit_message(false, 'lifestream', '');
        ended := pg_walfile_name(pg_switch_wal());
        if with_checkpoint then
            checkpoint;
        end if;
        select min(name collate "C"), max(name collate "C") into oldest, newest
          from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$';
    end
    $$;

    revoke all on all functions in schema lifestream_server from public;
    execute format('grant usage on schema lifestream_server to %s', owner);
    execute format('grant execute on all functions in schema lifestream_server to %s', owner);
end
$script$;

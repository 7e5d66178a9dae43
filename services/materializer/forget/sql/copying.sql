-- Replacing a table by a copy of itself while it is in use. VACUUM FULL would shut out readers and writers for as
-- long as it took; this shuts them out for the swap alone. A trigger keeps the copy up with the original meanwhile.
--
-- These functions are temporary, so a session that has lost its connection, and with it its turn, cannot go on.
-- Those that change a table run under the writer's lock, and so must not wait long for anyone.

create temporary table source (name regclass, file oid, version int, pages bigint, copied bigint);

create function pg_temp.views_of(original regclass) returns setof pg_class language sql as $$
    select * from pg_class
     where relkind = 'v' and reloptions is null and pg_has_role(relowner, 'usage')
       and oid in (select ev_class from pg_rewrite join pg_depend on (classid, objid) = ('pg_rewrite'::regclass, oid)
                    where (refclassid, refobjid) = ('pg_class'::regclass, original))
$$;

-- Whether the table has a key, and nothing hangs on it but what swap_copy() carries over.
create function pg_temp.can_copy(original regclass) returns boolean language sql as $$
    select exists (select from pg_constraint where conrelid = original and contype = 'p')
       and not exists (
           select from pg_depend
            where (refclassid, refobjid) in (('pg_class'::regclass, original),
                                             ('pg_type'::regclass, (select reltype from pg_class where oid = original)))
              and deptype <> 'i'
              and not case classid
                  when 'pg_attrdef'::regclass then true
                  when 'pg_trigger'::regclass then true
                  when 'pg_class'::regclass then objid in (select indexrelid from pg_index where indrelid = original)
                  when 'pg_constraint'::regclass then (select contype <> 'f' from pg_constraint where oid = objid)
                  when 'pg_rewrite'::regclass then (select ev_class from pg_rewrite where oid = objid)
                                                   in (select oid from pg_temp.views_of(original))
                  else false end)
$$;

create function pg_temp.drop_copy() returns void language plpgsql set lock_timeout = '200ms' as $$
begin
    drop schema if exists lifestream_scrub cascade;
end
$$;

create function pg_temp.begin_copy(original regclass) returns void language plpgsql set lock_timeout = '200ms' as $$
declare
    statement text;
    key constant text := (select string_agg(format('copy.%1$I = old.%1$I', attname), ' and ')
                            from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any (conkey)
                           where conrelid = original and contype = 'p');
begin
    create schema lifestream_scrub;
    execute format('create table lifestream_scrub.copy (like %s including all excluding indexes)
                      with (autovacuum_enabled = off)', original);
    for statement in
        select case when conname is null
                    then regexp_replace(pg_get_indexdef(indexrelid), ' ON \S+ USING ', ' ON lifestream_scrub.copy USING ')
                    else format('alter table lifestream_scrub.copy add constraint %I %s', conname, pg_get_constraintdef(oid))
               end
          from pg_index left join pg_constraint on (conrelid, conindid) = (indrelid, indexrelid)
         where indrelid = original and indisvalid
        union all
        select format('alter table lifestream_scrub.copy alter %I set statistics %s', attname, attstattarget)
          from pg_attribute where attrelid = original and attnum > 0 and not attisdropped and attstattarget >= 0
    loop
        execute statement;
    end loop;

    execute format('create function lifestream_scrub.mirror() returns trigger language plpgsql as $mirror$
                    begin
                        if tg_op <> ''INSERT'' then delete from lifestream_scrub.copy where %s; end if;
                        if tg_op <> ''DELETE'' then insert into lifestream_scrub.copy select new.*; end if;
                        return null;
                    end $mirror$', key);
    execute format('create trigger mirror after insert or update or delete on %s
                       for each row execute function lifestream_scrub.mirror()', original);
    delete from pg_temp.source;
    insert into pg_temp.source
    select original, pg_relation_filenode(original), max(version),
           pg_relation_size(original) / current_setting('block_size')::int, 0
      from lifestream.migrations;
end
$$;

-- Copies pages for about a twentieth of a second. True once there are no more.
create function pg_temp.fill_copy() returns boolean language plpgsql set lock_timeout = '200ms' as $$
declare
    deadline constant timestamptz := clock_timestamp() + '50 ms';
    progress record;
begin
    select * into progress from pg_temp.source;
    while progress.copied < progress.pages and clock_timestamp() < deadline loop
        execute format('insert into lifestream_scrub.copy select * from %s where ctid >= $1 and ctid < $2
                            on conflict do nothing', progress.name)
          using format('(%s,0)', progress.copied)::tid, format('(%s,0)', progress.copied + 2)::tid;
        progress.copied := progress.copied + 2;
    end loop;
    update pg_temp.source set copied = progress.copied;
    return progress.copied >= progress.pages;
end
$$;

-- Reads both tables whole, so it is for outside the writer's lock.
create function pg_temp.check_copy() returns void language plpgsql as $$
declare
    whole boolean;
begin
    execute format('select (select count(*) from %s) = (select count(*) from lifestream_scrub.copy)',
                   (select name from pg_temp.source)) into whole;
    if not whole then
        raise 'the copy of % does not match it', (select name from pg_temp.source);
    end if;
end
$$;

create function pg_temp.swap_copy() returns void language plpgsql set lock_timeout = '200ms' as $$
declare
    original pg_class;
    statement text;
    afterwards text[];
begin
    execute format('lock table %s', (select name from pg_temp.source));
    select pg_class.* into original from pg_class, pg_temp.source
     where oid = name and relfilenode = file and version = (select max(version) from lifestream.migrations);
    if not found or not pg_temp.can_copy(original.oid) then
        raise '% was altered while it was being copied', (select name from pg_temp.source);
    end if;

    drop function lifestream_scrub.mirror cascade;
    -- The old table leaves its name to the copy, and all that names it is said again.
    afterwards := array(
        select pg_get_triggerdef(oid) from pg_trigger where tgrelid = original.oid and not tgisinternal
        union all
        select format('create or replace view %s as %s', oid::regclass, pg_get_viewdef(oid))
          from pg_temp.views_of(original.oid)
        union all
        select format('alter table lifestream.%I owner to %s', original.relname, original.relowner::regrole)
        union all
        select format('alter table lifestream.%I set (%s)', original.relname, option)
          from unnest(original.reloptions) as option
        union all
        select format('grant %s %s on lifestream.%I to %s %s', privilege_type, columns, original.relname,
                      case grantee when 0 then 'public' else grantee::regrole::text end,
                      case when is_grantable then 'with grant option' end)
          from (select '', original.relacl
                union all
                select format('(%I)', attname), attacl from pg_attribute where attrelid = original.oid and not attisdropped
               ) as granted (columns, list),
               aclexplode(list));
    create schema lifestream_scrubbed;
    execute format('alter table lifestream.%I set schema lifestream_scrubbed', original.relname);
    alter table lifestream_scrub.copy reset (autovacuum_enabled);
    execute format('alter table lifestream_scrub.copy rename to %I', original.relname);
    execute format('alter table lifestream_scrub.%I set schema lifestream', original.relname);
    foreach statement in array afterwards loop
        execute statement;
    end loop;
    execute format('drop table lifestream_scrubbed.%I', original.relname);
    drop schema lifestream_scrub, lifestream_scrubbed;
end
$$;

-- For a table that cannot be copied. Its readers and writers wait until it is done.
create function pg_temp.rewrite_in_place(original regclass) returns void language plpgsql set lock_timeout = '200ms' as $$
begin
    execute format('cluster %s using %I', original,
                   (select relname from pg_index join pg_class on oid = indexrelid
                     where indrelid = original order by indisprimary desc limit 1));
    execute format('analyze %s', original);
end
$$;

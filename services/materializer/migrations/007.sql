-- What `status` and a job's progress would otherwise count each time. Triggers keep it as an index is kept, and
-- `rebuild` checks it. A count of zero has no row.
create table tallies (
    name   text collate "C" primary key, -- words with a space between them, as the functions below make them
    amount bigint not null
);
create type tally_change as (name text collate "C", amount bigint);

-- The tallies in which one row of each table counts. A null is none.
create function event_tallies(subject text, event_type text, schema_version int, correlation_id uuid, causation_id uuid)
returns setof text language sql immutable as $$
    values ('events'),
           (case when schema_version > 1 then 'version ' || schema_version::text || ' ' || event_type end),
           (case when subject = 'link' and causation_id is null then 'requested ' || correlation_id::text end)
$$;

create function link_tally(status text, trashed boolean) returns text language sql immutable as $$
    select 'links ' || case when trashed then 'trashed' else status end
$$;

create function work_tallies(task text, lane text, correlation_id uuid, attempts bigint)
returns setof text language sql immutable as $$
    values ('work ' || task || ' ' || lane || case when attempts = 0 then ' due' else ' retrying' end),
           (case when attempts = 0 then 'due ' else 'retrying ' end || correlation_id::text)
$$;

create function tally(text) returns bigint language sql stable as $$
    select coalesce((select amount from lifestream.tallies where name = $1), 0)
$$;

-- What the triggers should have left.
create function recount_tallies() returns setof tally_change language sql stable as $$
    select name collate "C", count(*)
      from lifestream.events, lifestream.event_tallies(subject, event_type, schema_version, correlation_id, causation_id) as name
     where name is not null group by 1
    union all
    select lifestream.link_tally(status, trashed), count(*) from lifestream.links group by 1
    union all
    select name collate "C", count(distinct subject_id)
      from lifestream.work, lifestream.work_tallies(task, lane, correlation_id, attempts) as name group by 1
    union all
    select 'dead_letters', count(*) from lifestream.dead_letters having count(*) > 0
$$;

-- Its argument is 1 for rows that came, and -1 for rows that went. A link's rows in work come and go together, so
-- a link with two tasks counts once in its job's progress.
create function follow_tallies() returns trigger language plpgsql as $$
declare
    changes lifestream.tally_change[];
    emptied text[];
begin
    case tg_table_name
    when 'events' then
        changes := array(
            select (name collate "C", count(*))::lifestream.tally_change
              from changed, lifestream.event_tallies(subject, event_type, schema_version, correlation_id, causation_id) as name
             where name is not null group by name collate "C");
    when 'links' then
        changes := array(
            select (name, count(*))::lifestream.tally_change
              from changed, lifestream.link_tally(status, trashed) as name group by name);
    when 'work' then
        changes := array(
            select (name collate "C", count(distinct subject_id))::lifestream.tally_change
              from changed, lifestream.work_tallies(task, lane, correlation_id, attempts) as name group by name collate "C");
    when 'dead_letters' then
        changes := array(select ('dead_letters', count(*))::lifestream.tally_change from changed having count(*) > 0);
    end case;
    if cardinality(changes) = 0 then
        return null;
    end if;

    with counted as (
        insert into lifestream.tallies as kept
        select name, amount * tg_argv[0]::int from unnest(changes)
            on conflict (name) do update set amount = kept.amount + excluded.amount
        returning name, amount
    )
    select array_agg(name) into emptied from counted where amount = 0;
    if emptied is not null then
        delete from lifestream.tallies where name = any (emptied);
    end if;
    return null;
end
$$;

create trigger tally_came after insert on events referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on events referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on links referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on links referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on work referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on work referencing old table as changed execute function follow_tallies('-1');
create trigger tally_came after insert on dead_letters referencing new table as changed execute function follow_tallies('1');
create trigger tally_went after delete on dead_letters referencing old table as changed execute function follow_tallies('-1');

insert into tallies select * from recount_tallies();

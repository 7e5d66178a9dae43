-- What `status` and a job's progress would otherwise count each time. Triggers keep it as an index is kept, and
-- `rebuild` checks it. A count of zero has no row.
create table tallies (
    name   text collate "C" primary key, -- words with a space between them, as the functions below make them
    amount bigint not null
);
create type tally_change as (name text collate "C", amount bigint);

-- The job whose progress a row is tallied under, if any. A live one is small, and is counted when someone asks.
create function tallied_job(lane text, correlation_id uuid) returns uuid language sql immutable as $$
    select case when lane = 'bulk' then correlation_id end
$$;

create function requesting_job(subject text, lane text, correlation_id uuid, causation_id uuid) returns uuid
language sql immutable as $$
    select case when subject = 'link' and causation_id is null then lifestream.tallied_job(lane, correlation_id) end
$$;

-- The tallies in which one row of each table counts. A null is none.
create function event_tallies(event_type text, schema_version int, job uuid)
returns setof text language sql immutable as $$
    values ('events'),
           (case when schema_version > 1 then 'version ' || schema_version::text || ' ' || event_type end),
           ('requested ' || job::text)
$$;

create function link_tallies(status text, trashed boolean, enrich_error text)
returns setof text language sql immutable as $$
    values ('links ' || case when trashed then 'trashed' else status end),
           (case when enrich_error is not null and not trashed then 'enrich_failures' end)
$$;

-- Work that is only waiting for its next round counts nowhere.
create function work_tallies(task text, lane text, job uuid, is_retry boolean)
returns setof text language sql immutable as $$
    values ('work ' || task || ' ' || lane || case when is_retry then ' retrying' else ' due' end),
           (case when is_retry then 'retrying ' else 'due ' end || job::text)
$$;

create function tally(text) returns bigint language sql stable as $$
    select coalesce((select amount from lifestream.tallies where name = $1), 0)
$$;

-- In PL/pgSQL, so that a tallied job waits for no lock on the table of work.
create function progress_of(job uuid, out requested bigint, out due bigint, out retrying bigint)
language plpgsql stable as $$
begin
    select lifestream.tally('requested ' || job), lifestream.tally('due ' || job), lifestream.tally('retrying ' || job)
      into requested, due, retrying;
    if requested > 0 or (select lane = 'bulk' from lifestream.events where correlation_id = job limit 1) then
        return;
    end if;
    with own as (select subject, subject_id, causation_id from lifestream.events where correlation_id = job)
    select (select count(*) from own where subject = 'link' and causation_id is null),
           count(distinct subject_id) filter (where attempts = 0 and deferred_at is null),
           count(distinct subject_id) filter (where attempts > 0)
      into requested, due, retrying
      from lifestream.work
     where subject_id = any (array(select subject_id from own)) and correlation_id = job;
end
$$;

-- What the triggers should have left.
create function recount_tallies() returns setof tally_change language sql stable as $$
    select name collate "C", count(*)
      from lifestream.events,
           lifestream.event_tallies(event_type, schema_version,
                                    lifestream.requesting_job(subject, lane, correlation_id, causation_id)) as name
     where name is not null group by 1
    union all
    select name collate "C", count(*)
      from lifestream.links, lifestream.link_tallies(status, trashed, enrich_error) as name
     where name is not null group by 1
    union all
    select name collate "C", count(distinct subject_id)
      from lifestream.work, lifestream.work_tallies(task, lane, lifestream.tallied_job(lane, correlation_id), attempts > 0) as name
     where name is not null and (attempts > 0 or deferred_at is null) group by 1
    union all
    select 'dead_letters', count(*) from lifestream.dead_letters having count(*) > 0
$$;

-- Its argument is 1 for rows that came, and -1 for rows that went. A link's rows in work come and go together, so
-- a link with two tasks counts once in its job's progress. Rows that are alike are counted before any name is made.
create function follow_tallies() returns trigger language plpgsql as $$
declare
    changes lifestream.tally_change[];
    emptied text[];
begin
    case tg_table_name
    when 'events' then
        changes := array(
            select (name collate "C", sum(amount))::lifestream.tally_change
              from (select event_type, schema_version,
                           lifestream.requesting_job(subject, lane, correlation_id, causation_id) as job, count(*) as amount
                      from changed group by 1, 2, 3) as alike,
                   lifestream.event_tallies(event_type, schema_version, job) as name
             where name is not null group by name collate "C");
    when 'links' then
        changes := array(
            select (name collate "C", sum(amount))::lifestream.tally_change
              from (select status, trashed, enrich_error, count(*) as amount from changed group by 1, 2, 3) as alike,
                   lifestream.link_tallies(status, trashed, enrich_error) as name
             where name is not null group by name collate "C");
    when 'work' then
        changes := array(
            select (name collate "C", count(distinct subject_id))::lifestream.tally_change
              from (select task, lane, lifestream.tallied_job(lane, correlation_id) as job, attempts > 0 as is_retry,
                           array_agg(subject_id) as subject_ids
                      from changed where attempts > 0 or deferred_at is null group by 1, 2, 3, 4) as alike,
                   lifestream.work_tallies(task, lane, job, is_retry) as name, unnest(subject_ids) as subject_id
             where name is not null group by name collate "C");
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

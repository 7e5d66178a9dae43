-- Long events without their long fields, so that folding a link does not read its page.
create table abridged_events (
    subject_id text collate "C" not null,
    id         uuid not null,
    raw        bytea not null,
    primary key (subject_id, id)
);

-- For `rebuild`.

create function kinds_in_ledger() returns setof text language sql stable rows 10 as $$
    with recursive kinds (subject) as (
        select min(subject) from lifestream.events
        union all
        select (select min(subject) from lifestream.events where subject > kinds.subject) from kinds where subject is not null
    )
    select subject from kinds where subject is not null
$$;

create function name_in_id(subject_id text) returns text language sql immutable as $$
    select substring(subject_id from '^(?:[^:]*:)?(.*)$')
$$;

-- Compares the rows of a state table that meet a condition with the temporary table of the same name, in which a
-- rebuild has made them anew. Returns the keys that differ, and replaces their rows if asked.
drop function settle;
create function settle(state_table text, key text, condition text, repair boolean) returns setof text
language plpgsql as $$
declare
    differing text[];
begin
    execute format('with stored as (select * from lifestream.%1$I where %3$s)
                    select array_agg(distinct %2$I)
                      from ((table stored except all table pg_temp.%1$I)
                            union all (table pg_temp.%1$I except all table stored)) as rows', state_table, key, condition)
       into differing;
    if repair and differing is not null then
        execute format('delete from lifestream.%I where %I = any ($1) and %s', state_table, key, condition) using differing;
        execute format('insert into lifestream.%1$I select * from pg_temp.%1$I where %2$I = any ($1)', state_table, key)
          using differing;
    end if;
    return query select unnest(differing);
end
$$;

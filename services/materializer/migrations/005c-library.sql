-- The other dates that a link has stood under, before imports of it were undone.
create table former_saves (
    subject_id text collate "C" not null,
    saved_at   timestamptz not null,
    primary key (subject_id, saved_at)
);
create index former_saves_saved_idx on former_saves (saved_at, subject_id);

-- How far a link has been read, and where in its text a highlight stands.
alter table links add progress double precision not null default 0, add place text, add place_at timestamptz;
alter table annotations add anchor jsonb not null default '{}';

-- The links that show as one entry with $1, which need not have been saved itself. merge_links() alone says which
-- those are; nearly every link is alone, and so is not in merged_links.
create function entry_members(text) returns setof text language sql stable as $$
    select unnest(coalesce((select array(select subject_id from lifestream.merged_links
                                          where page = own.page and first_id = own.first_id)
                              from lifestream.merged_links as own where own.subject_id = named.id),
                           array[named.id]))
      from (select coalesce((select subject_id from lifestream.links where subject_id = $1),
                            (select min(subject_id || '') from lifestream.links where alias_of = $1 and not trashed)) as id
            offset 0) as named
     where named.id is not null
$$;

create or replace function link_members(text) returns table (subject_id text, trashed boolean, saved_at timestamptz)
language sql stable as $$
    select member.subject_id, member.trashed, member.saved_at
      from lifestream.entry_members($1) as id,
           lateral (select * from lifestream.links where links.subject_id = id limit 1) as member
     order by member.saved_at, member.subject_id
$$;

-- The fold gives a todo its state. The update only bridges the time until the rebuild.
alter table todos add state text not null default 'open';
update todos set state = case when deleted then 'deleted' else 'completed' end where deleted or completed_at is not null;

-- Of two whose numbers clash, the one that was received first keeps its choice, in whatever order they arrive.
-- Those that were numbered without a received_at keep what they have.
alter table numbers add received_at timestamptz;
drop function assign_number;
create function assign_number(subject text, seen timestamptz, received timestamptz) returns void
language plpgsql as $$
declare
    choice int;
    first_choice int;
    holder lifestream.numbers;
begin
    delete from lifestream.numbers where displaced and subject_id = subject and received_at > received;
    first_choice := (select number from lifestream.number_of(subject));
    choice := first_choice;
    loop
        select * into holder from lifestream.numbers where number = choice;
        if holder.subject_id is null or holder.received_at > received then
            delete from lifestream.numbers where number = choice;
            insert into lifestream.numbers values (choice, choice <> first_choice, seen, subject, received);
            if holder.subject_id <> subject then
                perform lifestream.assign_number(holder.subject_id, holder.first_seen, holder.received_at);
            end if;
            return;
        end if;
        exit when holder.subject_id = subject;
        choice := choice % 2147483647 + 1;
    end loop;
end
$$;

-- Words are the searcher's now. Lists by state must do without it.
drop table search;
drop index link_metadata_language_idx;
create index links_pinned_idx on links (saved_at, subject_id) where pinned;
create index links_visibility_idx on links (visibility, saved_at, subject_id) where visibility <> 'private';
create index links_failed_idx on links (saved_at, subject_id)
 where outcome in ('blocked', 'gone', 'failed') or fetch_error is not null;

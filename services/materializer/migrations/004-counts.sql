-- What lists and counts would otherwise work out from all the links each time. Triggers keep both tables as an
-- index is kept, and `rebuild` checks them.

-- The links that share their entry with another. The first of each entry stands for all.
create table merged_links (
    subject_id     text collate "C" primary key,
    page           text collate "C" not null,
    first_id       text collate "C" not null,
    first_saved_at timestamptz not null,
    state          text collate "C" not null
);
create index merged_links_page_idx on merged_links (page);

create table link_counts (
    state text collate "C" primary key,
    links bigint not null
);

-- A letter for each, t or f.
create function link_state(read boolean, archived boolean, trashed boolean) returns text
language sql immutable as $$
    select case when read then 't' else 'f' end || case when archived then 't' else 'f' end
           || case when trashed then 't' else 'f' end
$$;

-- The rows of merged_links for some pages.
create function merge_links(pages text[]) returns setof merged_links language sql stable as $$
    select subject_id, page, first_id, first_saved_at, state
      from (select distinct unnest(pages) collate "C") as asked (page),
           lateral (select subject_id, lifestream.link_state(read, archived, trashed) as state,
                           first_value(subject_id) over entry as first_id,
                           first_value(saved_at) over entry as first_saved_at,
                           count(*) over (partition by trashed) as members
                      from lifestream.links
                     where subject_id = page and alias_of is null or alias_of = page
                    window entry as (partition by trashed order by saved_at, subject_id)) as member
     where members > 1
$$;

-- Its argument is 1 for links that came, and -1 for links that went.
create function follow_links() returns trigger language plpgsql as $$
declare
    pages constant text[] := array(
        select coalesce(alias_of, subject_id) from changed
         where alias_of is not null
            or (select true from lifestream.links where alias_of = changed.subject_id limit 1));
begin
    insert into lifestream.link_counts as counted
    select lifestream.link_state(read, archived, trashed), count(*) * tg_argv[0]::int
      from changed group by read, archived, trashed
        on conflict (state) do update set links = counted.links + excluded.links;
    if tg_op = 'DELETE' then
        delete from lifestream.link_counts where links = 0;
    end if;
    if pages <> '{}' then
        delete from lifestream.merged_links where page = any (pages);
        insert into lifestream.merged_links select * from lifestream.merge_links(pages);
    end if;
    return null;
end
$$;
create trigger came after insert on links referencing new table as changed execute function follow_links('1');
create trigger went after delete on links referencing old table as changed execute function follow_links('-1');

insert into merged_links select * from merge_links(array(select alias_of from links where alias_of is not null));
insert into link_counts select link_state(read, archived, trashed), count(*) from links group by 1;

-- With the states in it, a deep offset reads no rows.
drop index links_saved_idx;
create index links_saved_idx on links (saved_at, subject_id) include (read, archived, trashed);

create function title_key(title text, url text, subject_id text) returns text language sql immutable as $$
    select left(lower(coalesce(nullif(title, ''), url)), 100) collate "C" || ' ' || subject_id
$$;
create index links_title_idx on links (title_key(title, url, subject_id));

-- As for search_words_idx: the materializer merges the pending list beside its writing.
alter index links_tags_idx set (gin_pending_list_limit = 65536);

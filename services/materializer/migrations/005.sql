-- The rows of the new tables and columns come with the rebuild that this release's folds call for.

-- All that visitors may see, of each link that is shared. Nothing public reads any other table of links.
create table shared_links (
    subject_id     text collate "C" primary key,
    page           text collate "C" not null, -- the same for links that proved to be one page
    listed         boolean not null,
    share_key      text collate "C" not null,
    shared_at      timestamptz not null,
    saved_at       timestamptz not null,
    url            text not null,
    title          text not null,
    summary        text not null,
    description    text not null,
    tags           text[] not null,
    tag_identities text[] collate "C" not null
);
create index shared_links_key_idx on shared_links (share_key);
create index shared_links_page_idx on shared_links (page);
create index shared_links_listed_idx on shared_links (shared_at, subject_id) where listed;
drop index links_share_idx, links_public_idx;

-- The other dates that a link has stood under, before imports of it were undone.
create table former_saves (
    subject_id text collate "C" not null,
    saved_at   timestamptz not null,
    primary key (subject_id, saved_at)
);
create index former_saves_saved_idx on former_saves (saved_at, subject_id);

-- A slug in these tables and in links.tag_slugs is an identity, as common/tag-renames.h describes.
alter table tag_spellings drop constraint tag_spellings_pkey, add primary key (name, slug);
alter table tag_aliases
    alter to_name drop not null,
    add given_as text collate "C",
    add renamed_at timestamptz,
    add binds_machines boolean;
create index tag_aliases_given_idx on tag_aliases (given_as);

create function tag_names(names text[], identities text[]) returns text[] language sql stable as $$
    select array(select coalesce((select to_name from lifestream.tag_aliases where slug = tag.identity), tag.name)
                   from unnest(names, identities) as tag (name, identity))
$$;

-- The identities that show as the slug $1.
create function tag_identities(text) returns text[] language sql stable as $$
    select coalesce((select array_agg(slug) from lifestream.tag_aliases where to_slug = $1), array[$1 collate "C"])
$$;

-- The slug that a search for $1 means: a name that nothing shows any longer stands for what it was renamed to.
create function tag_sought(text) returns text language sql stable as $$
    select coalesce((select to_slug from lifestream.tag_aliases as alias
                      where given_as = $1 and binds_machines
                        and not exists (select from lifestream.tag_spellings
                                         where key = alias.key and slug = any (lifestream.tag_identities($1)))), $1)
$$;

-- A failure that lies in the future shows that the clock has been set back.
alter table work add deferred_at timestamptz;
drop index work_due_idx;
create index work_due_idx on work (task, lane, queue, due_at) include (deferred_at);
create function is_due(due_at timestamptz, deferred_at timestamptz) returns boolean language sql stable as $$
    select deferred_at is null or due_at <= now() or deferred_at > now()
$$;

-- fold_version is that of the last whole rebuild, and newest_fold that of the newest materializer to have started.
alter table checkpoint add newest_fold int not null default 1;

create or replace function in_step() returns boolean language sql stable as $$
    select exists (select from lifestream.checkpoint
                    where database = lifestream.database_identity() and coalesce(hold_until < now(), true)
                      and fold_version >= newest_fold)
$$;

-- How far a link has been read, and where in its text a highlight stands.
alter table links add progress double precision not null default 0, add place text, add place_at timestamptz;
alter table annotations add anchor jsonb not null default '{}';

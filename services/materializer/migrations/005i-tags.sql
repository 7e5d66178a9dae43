-- A slug in these tables and in links.tag_slugs is an identity, as subjects/tags/renames.h describes.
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

-- What the enricher learns the user's tags from. links.removed_tags has identities.
alter table links add removed_tags text[] collate "C" not null default '{}';
alter table link_metadata add personal_tags text[] not null default '{}';

-- For finding a tag's doubles.
create function tag_initials(text) returns text language sql immutable as $$
    select regexp_replace($1, '([^-])[^-]*-?', '\1', 'g')
$$;
create index tag_spellings_letters_idx on tag_spellings (replace(key, '-', ''));
create index tag_spellings_initials_idx on tag_spellings (tag_initials(key)) where key like '%-%';

-- Each time that a tag was deleted, unless that has been undone.
create view standing_deletions as
select subject_id, payload ->> 'name' as name, correlation_id, received_at
  from events as deletion
 where subject = 'tag' and event_type || '' = 'tag.deleted'
   and not exists (select from events
                    where subject = 'tag' and subject_id = deletion.subject_id and event_type || '' = 'change.undone'
                      and payload ->> 'change_id' = deletion.correlation_id::text);

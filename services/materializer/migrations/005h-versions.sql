-- Which page a link shows, which one was held back, and whether its address still leads there.
alter table links
    add version text, -- the id of a content.fetched, as held_version is
    add restored_at timestamptz,
    add held_version text,
    add held_back text,
    add has_source boolean not null default false,
    add dead_since timestamptz,
    add dead_reason text;
create index links_dead_idx on links (saved_at, subject_id) where dead_since is not null;
create index links_held_idx on links (saved_at, subject_id) where held_back is not null;

-- Checks for dead links.
create table checks (
    subject_id   text collate "C" primary key,
    whole        boolean not null, -- of the whole library
    requested_at timestamptz not null,
    finished_at  timestamptz,
    problem      text,
    links        bigint not null,
    checked      bigint not null,
    died         bigint not null,
    revived      bigint not null,
    failing      bigint not null,
    unsure       bigint not null
);

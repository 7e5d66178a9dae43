-- The rows of this version's new tables and columns come with the rebuild that its folds call for.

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
    tag_identities text[] collate "C" not null,
    files          text[] collate "C" not null -- the SHA-256 of each that visitors may download
);
create index shared_links_key_idx on shared_links (share_key);
create index shared_links_files_idx on shared_links using gin (files) where files <> '{}';
create index shared_links_page_idx on shared_links (page);
create index shared_links_listed_idx on shared_links (shared_at, subject_id) where listed;
drop index links_share_idx, links_public_idx;

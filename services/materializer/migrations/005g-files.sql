-- The files that a subject's events name, in the order in which they first did.
create table subject_files (
    subject_id text collate "C" not null,
    number     int not null,
    sha256     text collate "C" not null,
    role       text not null,
    media_type text not null,
    size       bigint not null,
    url        text,
    name       text,
    width      bigint not null, -- 0 if it is not known
    height     bigint not null,
    primary key (subject_id, number)
);
create index subject_files_sha256_idx on subject_files (sha256);

-- Notes and uploaded files are entries too. They are few among the links, whose counts and lists stay as quick.
alter table links add kind text not null default 'link', add file_name text, add file_size bigint not null default 0;
alter table shared_links add kind text not null default 'link', add text text, add media_type text;
create index links_kind_idx on links (kind, saved_at, subject_id) include (read, archived, trashed) where kind <> 'link';
drop index links_saved_idx;
create index links_saved_idx on links (saved_at, subject_id) include (read, archived, trashed, kind);

alter table links add icon text collate "C", add thumbnail text collate "C", add pictures_outcome text;

-- What became of each picture and icon of the page that shows. Other pages that use the address go by it.
create table link_pictures (
    subject_id text collate "C" not null,
    number     int not null,
    url        text collate "C" not null,
    role       text not null,
    sha256     text collate "C",
    reason     text, -- why it has none
    tried_at   timestamptz not null,
    primary key (subject_id, number)
);
create index link_pictures_url_idx on link_pictures (hashtextextended(url, 0), tried_at);

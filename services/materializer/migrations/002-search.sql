-- Search, and the library as it was.

-- The words of each link and annotation, as common/words makes them.
create table search (
    subject_id text collate "C" primary key,
    part_of    text collate "C", -- a link whose entry this is in; null if that is its own, unless others join it
    saved_at   timestamptz not null,
    words      tsvector not null
);
-- Vectors hardly compress, and queries sample the table themselves.
alter table search alter words set storage external, alter words set statistics 0;
-- Every search reads the whole pending list. The materializer empties it every second, beside its writing,
-- so the limit is only there for when it cannot keep up.
create index search_words_idx on search using gin (words) with (gin_pending_list_limit = 131072);

create index links_modified_idx on links (modified_at, subject_id);
create index links_trashed_idx on links (saved_at, subject_id) where trashed;
create index links_public_idx on links (saved_at, subject_id) where visibility = 'public';
create index link_metadata_language_idx on link_metadata (language);

-- What ever belonged to a link, whether or not it still does.
create index events_alias_idx on events ((payload ->> 'alias_of'))
 where event_type = 'content.fetched' and payload ->> 'alias_of' <> '';
create index events_annotated_idx on events ((payload ->> 'link_subject_id')) where event_type = 'annotation.added';

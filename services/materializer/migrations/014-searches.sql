create table saved_searches (
    subject_id   text collate "C" primary key,
    name         text not null,
    q            text not null,
    former_slugs jsonb not null, -- each with the time at which it was given up
    parent_id    text collate "C",
    position     int not null,   -- orders those of one parent, and may have gaps
    bundle       jsonb not null, -- linkding's fields, if one of its clients wrote it
    feed_sha256  text,           -- of the key in its feed's address
    import_id    text,           -- that brought it, until the user changes it
    created_at   timestamptz not null,
    modified_at  timestamptz not null
);

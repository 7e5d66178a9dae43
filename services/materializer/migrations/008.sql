-- The subject is the track.
create table listens (
    subject_id     text collate "C" not null,
    occurred_at    timestamptz not null,
    artist_id      text collate "C" not null, -- the same for all spellings of the artist
    artist         text not null,
    track          text not null,
    release        text,
    duration_ms    bigint,
    recording_mbid text,
    client         text,
    received_at    timestamptz not null,
    event_id       uuid not null,
    primary key (subject_id, occurred_at)
);
create index listens_occurred_idx on listens (occurred_at, subject_id);
create index listens_artist_idx on listens (artist_id, occurred_at);

-- What each of the user's own agents last reported of a link.
create table link_findings (
    subject_id  text collate "C" not null,
    agent       text collate "C" not null,
    title       text not null,
    text        text not null,
    url         text,
    tags        text[] not null,
    tags_shown  int not null, -- how many of the link's tags it gave; those of findings come last
    reported_at timestamptz not null,
    primary key (subject_id, agent)
);

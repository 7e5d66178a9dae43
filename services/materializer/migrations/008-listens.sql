-- The subject is the track. Undoing an import leaves a row that is withdrawn, which a later listen replaces.
create table listen_instants (
    subject_id     text collate "C" not null,
    occurred_at    timestamptz not null,
    artist_id      text collate "C" not null, -- the same for all spellings of the artist
    artist         text not null,
    track          text not null,
    release        text,
    duration_ms    bigint,
    recording_mbid text,
    client         text,
    withdrawn      boolean not null default false,
    received_at    timestamptz not null,
    event_id       uuid not null,
    primary key (subject_id, occurred_at)
);
create index listens_occurred_idx on listen_instants (occurred_at, subject_id) where not withdrawn;
create index listens_artist_idx on listen_instants (artist_id, occurred_at) where not withdrawn;
create index listens_withdrawn_idx on listen_instants (received_at) where withdrawn;
create view listens as
select subject_id, occurred_at, artist_id, artist, track, release, duration_ms, recording_mbid, client, received_at, event_id
  from listen_instants where not withdrawn;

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

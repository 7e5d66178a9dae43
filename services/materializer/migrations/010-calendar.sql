-- One occurrence of an event in a calendar.
create table appointments (
    subject_id  text collate "C" primary key,
    calendar    text not null,
    calendar_id text not null,
    uid         text not null,
    occurrence  text not null, -- its original start; empty if the event does not recur
    title       text not null,
    location    text not null,
    description text not null,
    starts      text not null, -- a date, or a time with or without a zone
    ends        text not null,
    starts_at   timestamptz not null, -- unless it is zoned, what the clocks show, as if they were in UTC
    ends_at     timestamptz not null,
    zoned       boolean not null,
    all_day     boolean not null,
    status      text not null, -- confirmed, tentative, declined, cancelled or removed
    repeated    boolean not null, -- an earlier occurrence reads the same
    digest      text not null,    -- of the title, location and description
    received_at timestamptz not null
);
create index appointments_during_idx on appointments using gist (tstzrange(starts_at, ends_at, '[]'));

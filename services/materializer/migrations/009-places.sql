-- Where each device was. Stays and journeys are made from these on reading.
create table locations (
    subject_id  text collate "C" not null,
    occurred_at timestamptz not null,
    latitude    double precision not null,
    longitude   double precision not null,
    accuracy    double precision, -- in metres, as the next
    altitude    double precision,
    from_file   boolean not null,
    received_at timestamptz not null,
    event_id    uuid not null,
    primary key (subject_id, occurred_at)
);

create table places (
    subject_id text collate "C" primary key,
    name       text not null,
    latitude   double precision not null,
    longitude  double precision not null,
    radius     double precision not null
);

-- One step in the index for each, however many locations it has.
create view located_devices as
with recursive devices (subject_id) as (
    select min(subject_id) from locations
    union all
    select (select min(subject_id) from locations where subject_id > devices.subject_id)
      from devices
     where subject_id is not null
)
select subject_id from devices where subject_id is not null;

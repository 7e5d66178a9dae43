-- A series is what one sensor measured of one quantity in one unit. Nothing here adds up across series.

create table measurements (
    subject_id  text collate "C" not null,
    occurred_at timestamptz not null,
    value       double precision not null,
    quantity    text collate "C" not null,
    unit        text collate "C" not null,
    sensor      text not null, -- as it was spelled
    received_at timestamptz not null,
    event_id    uuid not null,
    primary key (subject_id, occurred_at, quantity)
);

create view measured as
select subject_id, quantity, unit, occurred_at, value, null::float8 as humidity, null::float8 as battery, event_id
  from measurements
union all
select subject_id, 'temperature' collate "C", '°C' collate "C", occurred_at, celsius, humidity, battery, event_id
  from temperature_readings;

-- Each hour of UTC in which a series has readings, so that a month costs the same however often a sensor reports.
create table measured_hours (
    subject_id  text collate "C" not null,
    quantity    text collate "C" not null,
    unit        text collate "C" not null,
    occurred_at timestamptz not null, -- when the hour began
    readings    bigint not null,
    total       numeric not null, -- exact, so it neither overflows nor depends on the order of arrival
    lowest      double precision not null,
    highest     double precision not null,
    primary key (subject_id, quantity, unit, occurred_at)
) with (fillfactor = 90);

create function hour_of(timestamptz) returns timestamptz language sql immutable as $$
    select date_bin('1 hour', $1, '0002-01-01 00:00+00 BC')
$$;

-- Its argument is 1 for rows that came and -1 for rows that went. One statement may do both, in either order.
create function follow_measured() returns trigger language plpgsql as $$
declare
    sign constant int := tg_argv[0];
    touched record;
begin
    for touched in
        insert into lifestream.measured_hours as stored
        select reading.subject_id, reading.quantity, reading.unit, reading.hour,
               sign * count(*), trim_scale(sign * sum(value::numeric)), min(value), max(value)
          -- Both tables begin with the same three columns. The other two are these, in the table that lacks them.
          from (values ('temperature' collate "C", '°C' collate "C")) as thermometer (quantity, unit),
               lateral (select subject_id, quantity, unit, lifestream.hour_of(occurred_at) as hour, value
                          from changed as row (subject_id, occurred_at, value)) as reading
         group by 1, 2, 3, 4
            on conflict (subject_id, quantity, unit, occurred_at) do update
           set readings = stored.readings + excluded.readings, total = trim_scale(stored.total + excluded.total),
               lowest = least(stored.lowest, excluded.lowest), highest = greatest(stored.highest, excluded.highest)
        returning ctid as place, *
    loop
        if touched.readings <= 0 then
            delete from lifestream.measured_hours where ctid = touched.place;
        elsif sign < 0 then
            update lifestream.measured_hours
               set (lowest, highest) = (
                   select coalesce(min(value), lowest), coalesce(max(value), highest) from lifestream.measured
                    where (subject_id, quantity, unit) = (touched.subject_id, touched.quantity, touched.unit)
                      and occurred_at >= touched.occurred_at and occurred_at < touched.occurred_at + interval '1 hour')
             where ctid = touched.place;
        end if;
    end loop;
    return null;
end
$$;

create trigger came after insert on measurements
    referencing new table as changed execute function follow_measured('1');
create trigger went after delete on measurements
    referencing old table as changed execute function follow_measured('-1');
create trigger came after insert on temperature_readings
    referencing new table as changed execute function follow_measured('1');
create trigger went after delete on temperature_readings
    referencing old table as changed execute function follow_measured('-1');

insert into measured_hours
select subject_id, quantity, unit, hour_of(occurred_at), count(*), trim_scale(sum(value::numeric)), min(value), max(value)
  from measured
 group by 1, 2, 3, 4;

-- Every series, each found from the one before it.
create function measured_series() returns table (subject_id text, quantity text, unit text, sensor text)
language sql stable as $$
    with recursive series as (
        (select subject_id, quantity, unit from lifestream.measured_hours order by 1, 2, 3 limit 1)
        union all
        select next.*
          from series,
               lateral (select subject_id, quantity, unit from lifestream.measured_hours
                         where (subject_id, quantity, unit) > (series.subject_id, series.quantity, series.unit)
                         order by 1, 2, 3 limit 1) as next
    )
    select *, coalesce((select nullif(sensor, '') from lifestream.measurements where subject_id = series.subject_id
                         order by occurred_at desc limit 1), lifestream.name_in_id(subject_id))
      from series
$$;

-- When the series $1, $2, $3 was last read before $4. The hours lead past what else the sensor measured since.
create function measured_before(text, text, text, timestamptz) returns timestamptz language sql stable as $$
    select max(last.occurred_at)
      from (select occurred_at as start from lifestream.measured_hours
             where (subject_id, quantity, unit) = ($1, $2, $3) and occurred_at < $4
             order by occurred_at desc limit 2) as hour,
           lateral (select occurred_at from lifestream.measured
                     where (subject_id, quantity, unit) = ($1, $2, $3)
                       and occurred_at >= start and occurred_at < least(start + interval '1 hour', $4)
                     order by occurred_at desc limit 1) as last
$$;

-- The series $1, $2, $3 from $4 until before $5: its whole hours, and the readings on either side of those.
create function measured_between(text, text, text, timestamptz, timestamptz)
returns table (readings bigint, total numeric, lowest float8, highest float8) language sql stable as $$
    select sum(readings)::bigint, sum(total), min(lowest), max(highest)
      from (select readings, total, lowest, highest from lifestream.measured_hours
             where (subject_id, quantity, unit) = ($1, $2, $3)
               and occurred_at >= $4 and occurred_at < lifestream.hour_of($5)
            union all
            select 1, value::numeric, value, value from lifestream.measured
             where $4 > lifestream.hour_of($4) and (subject_id, quantity, unit) = ($1, $2, $3)
               and occurred_at >= $4 and occurred_at < least(lifestream.hour_of($4) + interval '1 hour', $5)
            union all
            select 1, value::numeric, value, value from lifestream.measured
             where $5 > lifestream.hour_of($5) and lifestream.hour_of($5) >= $4
               and (subject_id, quantity, unit) = ($1, $2, $3)
               and occurred_at >= lifestream.hour_of($5) and occurred_at < $5) as part
$$;

-- A numeric can lie just outside what a float holds, at either end, and converting that would be an error.
create function mean_of(total numeric, readings numeric, lowest float8, highest float8) returns float8
language sql immutable as $$
    select least(highest, greatest(lowest, case when abs(total) < 1e-290 then 0
                                                when abs(total / readings) > 1.79769313486231e308
                                                then sign(total) * 1.79769313486231e308
                                                else total / readings end::float8))
$$;

-- When the minute, hour or day ($1) began that has $2 in it, in the zone $3. Where the clocks go back at one
-- in the morning, date_trunc() gives the second of two midnights.
create function start_of(text, timestamptz, text) returns timestamptz language sql stable as $$
    select case when date_trunc($1, start - interval '1 hour', $3) = start then start - interval '1 hour' else start end
      from date_trunc($1, $2, $3) as start
$$;

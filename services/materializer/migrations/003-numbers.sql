-- The integer ids that linkding's clients know: of each link, and of each tag as 'tag:<slug>'. A clash makes
-- one depend on the order of arrival, so this is not state that a rebuild could make again.
create table numbers (
    number     int primary key,
    displaced  boolean not null, -- its first choice was taken
    first_seen timestamptz not null,
    subject_id text collate "C" not null
);
-- Any other row is found by its hash, which spares imports a second index to fill.
create index numbers_displaced_idx on numbers (subject_id) where displaced;

-- The number of a subject, or the first choice of one that has none: 31 bits of a hash, but never 0.
create function number_of(text) returns table (number int)
language sql stable as $$
    select coalesce(
        (select number from lifestream.numbers where displaced and subject_id = $1),
        greatest(1, ('x' || encode(substr(sha256(convert_to($1, 'UTF8')), 1, 4), 'hex'))::bit(31)::int))
$$;

-- Gives a subject the first free number from its first choice, unless it has one.
create function assign_number(subject text, seen timestamptz) returns void
language plpgsql as $$
declare
    first_choice constant int := (select number from lifestream.number_of(subject));
    choice int := first_choice;
    holder text;
begin
    loop
        holder := (select subject_id from lifestream.numbers where number = choice);
        if holder is null then
            insert into lifestream.numbers values (choice, choice <> first_choice, seen, subject);
        end if;
        exit when holder is null or holder = subject;
        choice := choice % 2147483647 + 1;
    end loop;
end
$$;

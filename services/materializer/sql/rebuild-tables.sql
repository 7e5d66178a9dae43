-- Temporary tables hide the real ones of the same names, so a rebuild fills them with the usual statements.
-- It has a connection of its own.
do $$
declare
    name text;
begin
    foreach name in array current_setting('lifestream.state_tables')::text[] loop
        execute format('create temporary table if not exists %1$I (like lifestream.%1$I including defaults %2$s)
                        on commit delete rows', name,
                       -- These are looked into while they are filled; a series is known by its event_id.
                       case when name in ('subjects', 'tag_spellings')
                              or exists (select from pg_attribute
                                          where attrelid = ('lifestream.' || name)::regclass and attname = 'event_id')
                            then 'including indexes' end);
    end loop;
end
$$

-- A role's password cannot be a parameter, so it comes as a setting of the session.
do $$
begin
    if to_regrole('lifestream_reader') is null then
        create role lifestream_reader login in role pg_read_all_data;
    end if;
    execute format('alter role lifestream_reader password %L', current_setting('lifestream.reader_password'));
end
$$

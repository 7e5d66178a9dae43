insert into checkpoint (hold_until) values (now() + make_interval(secs => $1))
    on conflict (sole) do update set hold_until = excluded.hold_until

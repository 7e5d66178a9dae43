-- Clearing tried_at tells a pass that is under way to look again.
insert into doomed_files (sha256)
select distinct name from unnest($1::text[]) as name
 where not exists (select from subject_files where sha256 = name)
    on conflict (sha256) do update set tried_at = null, obstacle = null

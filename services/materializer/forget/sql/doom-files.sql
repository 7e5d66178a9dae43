-- Clearing tried_at tells a pass that is under way to look again.
insert into doomed_files (sha256)
select distinct asked.sha256 from unnest($1::text[]) as asked (sha256)
 where not exists (select from subject_files where sha256 = asked.sha256)
    on conflict (sha256) do update set tried_at = null, obstacle = null

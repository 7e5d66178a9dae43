-- The file $1 was stored at $2. If that was before this ledger began, it may belong to a log that is yet to be recovered.
insert into doomed_files (sha256)
select $1 where $2 > (select min(applied_at) from migrations) and not exists (select from subject_files where sha256 = $1)
    on conflict do nothing

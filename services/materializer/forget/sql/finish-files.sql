delete from doomed_files where sha256 = any ($1::text[]) and tried_at is not null

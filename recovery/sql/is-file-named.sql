-- Whether anything names the file $1, or any file if that is null.
select exists (select from subject_files where sha256 between coalesce($1, '') and coalesce($1, 'g'))

-- The next files after $1, each with one subject that names it; or only the file $2.
select distinct on (sha256) sha256, size, subject_id
  from subject_files where sha256 > $1 and ($2::text is null or sha256 = $2) order by sha256 limit 1000

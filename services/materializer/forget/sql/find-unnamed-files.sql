select in_step(), array(select name from unnest($1::text[]) as name
                         where not exists (select from subject_files where sha256 = name))

select in_step(), array(select asked.sha256 from unnest($1::text[]) as asked (sha256)
                         where not exists (select from subject_files where sha256 = asked.sha256))

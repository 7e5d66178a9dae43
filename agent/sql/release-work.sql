select count(pg_advisory_unlock(hashtextextended($1::text || subject_id, 0))) from unnest($2::text[]) as subject_id

-- The links that a check will visit, of those in $1 if that is given.
select count(*) from links where not trashed and url_norm like 'http%' and ($1::text[] is null or subject_id = any ($1))

-- For each query of $1, how many of a few links it finds, and how many those are. Ids are hashes, so the first
-- links are as good as any.
with sample as materialized (
    select strip(words) as words from search where subject_id > 'link:' order by subject_id limit 64
)
select (select count(*) from sample where words @@ query), (select count(*) from sample)
  from unnest($1::tsquery[]) with ordinality as asked (query, place)
 order by place

-- What the model $2 made of the same text before, for any link.
select tags, coalesce(summary_short, ''), coalesce(summary_long, ''), coalesce(language, '')
  from link_metadata
 where input_hash = $1 and model_version = $2 and cardinality(tags) > 0
 order by cardinality(tags) desc
 limit 1

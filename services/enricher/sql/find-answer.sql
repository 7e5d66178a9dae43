-- What the model $2 made of the same text before, for any link; without the user's tags that they have since given up.
select array(select tag from unnest(tags) as tag
              where tag <> all (personal_tags) or exists (select from tag_spellings where name = tag and user_links > 0)),
       coalesce(summary_short, ''), coalesce(summary_long, ''), coalesce(language, '')
  from link_metadata
 where input_hash = $1 and model_version = $2 and cardinality(tags) > 0
 order by cardinality(tags) desc
 limit 1

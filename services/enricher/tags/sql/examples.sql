-- Those of the links $1 that teach something, with their vectors from the model $2. Their words, up to $4 characters of
-- the text, are read only if there is no model, or it reads only English ($3) and they may not be.
select link.subject_id,
       tag_names(link.user_tags, link.tag_slugs[:cardinality(link.user_tags)]),
       tag_names(array(select split_part(identity, '_', 1) from unnest(link.removed_tags) as identity), link.removed_tags),
       metadata.language,
       (select payload ->> 'vector' from events
         where subject = 'link' and subject_id = link.subject_id and event_type || '' = 'embedding.computed'
           and payload ->> 'model' = $2
         order by received_at desc limit 1),
       link.title, coalesce(content.description, ''), coalesce(content.text, '')
  from unnest($1::text[]) as asked (subject_id),
       lateral (select * from links where subject_id = asked.subject_id limit 1) as link
       left join lateral (select nullif(language, '') as language from link_metadata
                           where subject_id = link.subject_id limit 1) as metadata on true
       left join lateral (select description, substr(text_content, 1, $4::int) as text from link_content
                           where subject_id = link.subject_id
                             and ($2::text is null or $3::boolean and metadata.language is distinct from 'en')
                           limit 1) as content on true
 where not link.trashed and (link.user_tags <> '{}' or link.removed_tags <> '{}')
   and not exists (select from forgetting where subject = 'link' and subject_id = link.subject_id)

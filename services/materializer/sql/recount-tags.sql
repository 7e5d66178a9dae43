select tag.identity || E'\n' || tag.name, count(*) filter (where by_user), count(*) filter (where not by_user and not builtin),
       count(*) filter (where not by_user and builtin)
  from lifestream.links as link
       left join lifestream.link_metadata using (subject_id),
       unnest(link.tags, link.tag_slugs) with ordinality as tag (name, identity, number),
       lateral (select number <= cardinality(user_tags) as by_user,
                       coalesce(model_version like 'builtin%' or tag.name = any (personal_tags), false) as builtin) as origin
 where not trashed
 group by tag.identity, tag.name

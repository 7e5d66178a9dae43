select tag.name, count(*) filter (where by_user), count(*) filter (where not by_user and not builtin),
       count(*) filter (where not by_user and builtin)
  from lifestream.links as link
       left join lifestream.link_metadata using (subject_id),
       unnest(link.tags) with ordinality as tag (name, place),
       lateral (select place <= cardinality(user_tags) as by_user,
                       coalesce(model_version like 'builtin%', false) as builtin) as origin
 where not trashed
 group by tag.name

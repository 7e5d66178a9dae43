-- The tags that the user gives most, then those that models do. A page need not name a tag to fit it.
select coalesce(tag_aliases.to_name, most.name)
  from (select slug, name, user_links, model_links
          from tags
         where user_links > 0 or model_links > 1
         order by user_links desc, model_links desc, slug
         limit 40) as most
  left join tag_aliases using (slug)
 order by user_links desc, model_links desc, slug

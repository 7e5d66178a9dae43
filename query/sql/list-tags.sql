-- All tags, or the one whose slug is $1. The counts are kept by spelling; a link that had two tags
-- before they were merged would count twice in their sum, so those few are counted from the links.
with summed as (
    select coalesce(alias.to_slug, tag.slug) as slug, min(coalesce(alias.to_name, tag.name)) as name,
           count(*) > 1 as spelt_variously, min(tag.slug) <> max(tag.slug) as merged, min(tag.key) as key,
           sum((tag.user_links + tag.model_links + tag.builtin_links)::int) as links,
           sum(tag.user_links::int) as user_links
      from tag_spellings as tag left join tag_aliases as alias using (slug)
     where $1::text is null or coalesce(alias.to_slug, tag.slug) = $1
     group by 1
)
select case when spelt_variously and not merged and slug not in (select to_slug from tag_aliases where to_name is not null)
            then (select name from tag_spellings where key = summed.key and slug = any (slugs)
                   order by user_links desc, name limit 1)
            else name end as name,
       slug,
       case when merged then (select count(*) from links where tag_slugs && slugs and not trashed)
            else links end as links,
       case when merged then (select count(*) from links where tag_slugs && slugs and not trashed
                                 and tag_slugs[:cardinality(user_tags)] && slugs)
            else user_links end as user_links
  from summed, lateral (select tag_identities(summed.slug) as slugs) as aliases
 order by 3 desc, slug

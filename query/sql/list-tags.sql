-- All tags, or the one whose slug is $1. The counts are kept by spelling; a link that had two tags
-- before they were merged would count twice in their sum, so those few are counted from the links.
with spelling as (
    select coalesce(alias.to_slug, tag.slug) as slug, coalesce(alias.to_name, tag.name) as name, tag.slug as own_slug,
           tag.user_links, tag.user_links + tag.model_links + tag.builtin_links as links
      from tag_spellings as tag left join tag_aliases as alias using (slug)
), summed as (
    select slug, sum(links)::bigint as links, sum(user_links)::bigint as user_links,
           case when count(*) = 1 then min(name) else (array_agg(name order by user_links desc, name))[1] end as name,
           case when min(own_slug) <> max(own_slug) then array_agg(own_slug) end as merged
      from spelling
     where $1::text is null or slug = $1
     group by slug
)
select name, slug, coalesce(exact.links, summed.links) as links, coalesce(exact.user_links, summed.user_links) as user_links
  from summed
       left join lateral (
           select count(*) as links, count(*) filter (where tag_slugs[:cardinality(user_tags)] && merged) as user_links
             from links
            where merged is not null and tag_slugs && merged and not trashed
           having merged is not null
       ) as exact on true
 order by 3 desc, slug

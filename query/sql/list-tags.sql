-- The spellings of all tags, or of the one whose slug is $1, for the caller to add up. A link that had two tags
-- before they were merged would count twice in that sum, so those few are counted from the links.
with renamed as materialized (
    -- One pass, since no index leads from an alias to its spellings.
    select name, slug from tag_spellings where exists (table tag_aliases) and (slug in (select slug from tag_aliases)) is true
), merged as (
    select to_slug as slug, min(coalesce(to_name, name)) as name, array_agg(distinct slug) as slugs
      from renamed join tag_aliases using (slug)
     where $1::text is null or to_slug = $1
     group by to_slug
    having count(distinct slug) > 1
)
select coalesce(to_name, name), coalesce(to_slug, slug), user_links + model_links + builtin_links, user_links
  from tag_spellings left join tag_aliases using (slug)
 where ($1 is null or coalesce(to_slug, slug) = $1) and (to_slug is null or to_slug not in (select slug from merged))
 union all
select name, slug, counted.*
  from merged,
       lateral (select count(*), count(*) filter (where tag_slugs[:cardinality(user_tags)] && slugs)
                  from links where tag_slugs && slugs and not trashed) as counted

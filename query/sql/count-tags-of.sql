-- The tags of the entries $1, in the columns of list-tags.sql.
with used as (
    select asked, tag.name, tag.identity, tag.place <= cardinality(link.user_tags) as by_user
      from unnest($1::text[]) as asked,
           entry_members(asked) as member_id,
           lateral (select tags, tag_slugs, user_tags from links where subject_id = member_id limit 1) as link,
           unnest(link.tags, link.tag_slugs) with ordinality as tag (name, identity, place)
)
select min(coalesce(to_name, name)) as name, coalesce(to_slug, identity) as slug, count(distinct asked) as links,
       count(distinct asked) filter (where by_user) as user_links
  from used left join tag_aliases on slug = identity
 group by 2
 order by 3 desc, 2

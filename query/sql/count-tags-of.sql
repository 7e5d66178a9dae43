-- The tags of the entries $1, in rows like those of list-tags.sql. An entry can have a tag twice only if it has
-- several links, or the tag was renamed. Those get a row for each entry, and all others one for each spelling.
with named as (
    select asked, link.subject_id is not null and merged.subject_id is null as alone, tags, tag_slugs, user_tags
      from unnest($1::text[]) as asked
           left join links as link on link.subject_id = asked
           left join merged_links as merged on merged.subject_id = asked
), member as (
    select null as entry, asked, tags, tag_slugs, cardinality(user_tags) as user_tags from named where alone
     union all
    select asked, asked, link.*
      from named, entry_members(asked) as member_id,
           lateral (select tags, tag_slugs, cardinality(user_tags) from links where subject_id = member_id limit 1) as link
     where not alone
), used as (
    select coalesce(to_name, name) as name, coalesce(to_slug, identity) as slug, place <= user_tags as by_user,
           case when to_slug is null then entry else asked end as entry
      from (select entry, asked, user_tags, unnest(tags) as name, unnest(tag_slugs) as identity,
                   generate_series(1, cardinality(tags)) as place
              from member) as tag
           left join tag_aliases on slug = identity
)
select min(name), slug, case when entry is null then count(*) else 1 end,
       case when entry is null then count(*) filter (where by_user) else bool_or(by_user)::int end
  from used
 group by slug, entry, case when entry is null then name end

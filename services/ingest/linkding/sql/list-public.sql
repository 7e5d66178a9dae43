-- What a stranger may see of the public links whose title has $1: only what the owner wrote for others, and
-- nothing from the links that one is merged with. $2 and $3 are the offset and the limit.
with found as (
    select subject_id, saved_at
      from links
     where visibility = 'public' and not trashed and strpos(lower(title), lower($1::text)) > 0
)
select total.count, link.subject_id, link.url, link.title, link.description, link.visibility, true as read,
       link.saved_at, link.saved_at as modified_at,
       array(select coalesce((select to_name from tag_aliases where slug = tag.slug), tag.name)
               from unnest(link.user_tags, link.tag_slugs) as tag (name, slug) where tag.name is not null) as tags
  from (select count(*) from found) as total
       left join (select * from found order by saved_at desc, subject_id desc offset $2::bigint limit $3::bigint) as page on true
       left join lateral (select * from links where subject_id = page.subject_id limit 1) as link on true
 order by page.saved_at desc, page.subject_id desc

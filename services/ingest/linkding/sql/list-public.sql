-- The public links whose title has $1. $2 and $3 are the offset and the limit.
with found as (
    select subject_id, saved_at from shared_links where listed and kind = 'link' and strpos(lower(title), lower($1::text)) > 0
)
select total.count, link.subject_id, link.url, link.title, link.description, 'public' as visibility, true as read,
       link.saved_at, link.saved_at as modified_at,
       array(select distinct unnest(tag_names(link.tags, link.tag_identities))) as tags
  from (select count(*) from found) as total
       left join (select * from found order by saved_at desc, subject_id desc offset $2::bigint limit $3::bigint) as page on true
       left join lateral (select * from shared_links where subject_id = page.subject_id limit 1) as link on true
 order by page.saved_at desc, page.subject_id desc

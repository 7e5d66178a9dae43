-- The tags that links have, and those that a client has created ahead of any link; or the one that the slug
-- $1 now leads to. $2 and $3 are the offset and the limit.
with created as (
    select distinct on (subject_id) substr(subject_id, 5) collate "C" as slug, payload->>'name' as name, event_type
      from events
     where subject = 'tag' and event_type in ('tag.created', 'tag.deleted') and starts_with(subject_id, 'tag:')
     order by subject_id, received_at desc, id desc
), spelling as (
    select slug, name, user_links from tag_spellings
     union all
    select slug, name, -1 from created where event_type = 'tag.created' and name is not null
), tag as (
    select distinct on (1) coalesce(alias.to_slug, spelling.slug) as slug, coalesce(alias.to_name, spelling.name) as name
      from spelling left join tag_aliases as alias using (slug)
     where $1::text is null
        or coalesce(alias.to_slug, spelling.slug) = coalesce((select to_slug from tag_aliases where slug = $1), $1)
     order by 1, spelling.user_links desc, spelling.name
)
select total.count, own.number as id, page.name, coalesce(numbers.first_seen, now()) as date_added
  from (select count(*) from tag) as total
       left join (select * from tag order by slug offset $2::bigint limit $3::bigint) as page on true
       left join lateral number_of('tag:' || page.slug) as own on true
       left join lateral (select first_seen from numbers where number = own.number limit 1) as numbers on true
 order by page.slug

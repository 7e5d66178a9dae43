-- The tags that links have, and those that a client has created ahead of any link; or the one with the slug $1.
-- $2 and $3 are the offset and the limit. Clients load only the first hundred, so the user's own come first, and
-- then the most used.
with created as (
    select distinct on (subject_id) substr(subject_id, 5) collate "C" as slug, payload->>'name' as name, event_type,
           received_at
      from events
     where subject = 'tag' and event_type in ('tag.created', 'tag.deleted') and starts_with(subject_id, 'tag:')
     order by subject_id, received_at desc, id desc
), spelling as not materialized (
    -- A sum of bigints would be a numeric, which is slow to add up and to sort.
    select coalesce(alias.to_slug, slug) as slug, coalesce(alias.to_name, name) as name, user_links::int,
           (user_links + model_links + builtin_links)::int as links
      from tag_spellings left join tag_aliases as alias using (slug)
     union all
    -- The counts above include notes and files.
    select coalesce(alias.to_slug, slug), coalesce(alias.to_name, name), -(number <= cardinality(user_tags))::int, -1
      from links, unnest(tags, tag_slugs) with ordinality as tag (name, slug, number)
           left join tag_aliases as alias using (slug)
     where kind <> 'link' and not trashed
     union all
    select slug, name, null, 0
      from created
     where event_type = 'tag.created' and name is not null
       and not exists (select from tag_aliases where given_as = created.slug and renamed_at > received_at)
), tag as (
    select slug, bool_or(user_links is null) or sum(user_links) > 0 as by_user, sum(links) as links
      from spelling
     where $1::text is null or slug = (select tag_sought($1))
     group by slug
    having sum(links) > 0 or bool_or(user_links is null)
), page as (
    select * from tag order by by_user desc, links desc, slug offset $2::bigint limit $3::bigint
), named as materialized (
    select distinct on (slug) slug, name, by_user, page.links
      from page join spelling using (slug)
     order by slug, user_links desc nulls last, name
)
select total.count, own.number as id, page.name, coalesce(numbers.first_seen, now()) as date_added
  from (select count(*) from tag) as total
       left join named as page on true
       left join lateral number_of('tag:' || page.slug) as own on true
       left join lateral (select first_seen from numbers where number = own.number limit 1) as numbers on true
 order by page.by_user desc, page.links desc, page.slug

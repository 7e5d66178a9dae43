-- The entries in which one link shows a tag that was taken off another.
select distinct own.first_id
  from merged_links as own,
       lateral (select removed_tags from links where subject_id = own.subject_id and removed_tags <> '{}' offset 0) as refusing,
       lateral (select subject_id from merged_links
                 where page = own.page and first_id = own.first_id and subject_id <> own.subject_id offset 0) as other,
       lateral (select tag_slugs from links where subject_id = other.subject_id offset 0) as showing
 where array(select coalesce((select to_slug from tag_aliases where slug = identity), identity) from unnest(removed_tags) as identity)
    && array(select coalesce((select to_slug from tag_aliases where slug = identity), identity) from unnest(tag_slugs) as identity)

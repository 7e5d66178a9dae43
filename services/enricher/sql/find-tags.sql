-- The library's spelling for each of the keys $1, the one to prefer first. The origin is an LsTagOrigin.
-- Last, with no key and no origin, come the tags that the user took off the other links in the entry of $2.
select key, name, origin
  from (select key, to_name as name, 0 as origin, null::bigint as links
          from tag_aliases
         where key = any ($1::text[]) and binds_machines and to_name is not null
         union all
        select key, name, case when user_links > 0 then 0 when model_links > 0 then 1 else 2 end,
               user_links + model_links + builtin_links
          from tags
         where key = any ($1::text[])
           and not exists (select from tag_aliases where slug = tags.slug and to_slug <> given_as)
         union all
        select null, coalesce((select to_slug from tag_aliases where slug = identity), identity), null, null
          from merged_links as own
               join merged_links as other using (page, first_id),
               unnest((select removed_tags from links where subject_id = other.subject_id)) as identity
         where own.subject_id = $2 and other.subject_id <> $2) as found
 order by origin, links desc nulls first, name

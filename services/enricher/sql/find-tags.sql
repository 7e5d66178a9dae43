-- The library's spelling for each of the keys $1, the one to prefer first. The origin is an LsTagOrigin.
select key, name, origin
  from (select key, to_name as name, 0 as origin, null::bigint as links
          from tag_aliases
         where key = any ($1::text[]) and binds_machines and to_name is not null
         union all
        select key, name, case when user_links > 0 then 0 when model_links > 0 then 1 else 2 end,
               user_links + model_links + builtin_links
          from tags
         where key = any ($1::text[])
           and not exists (select from tag_aliases where slug = tags.slug and to_slug <> given_as)) as found
 order by origin, links desc nulls first, name

-- The tags whose letters are among $1 or whose initials are among $2, the one to prefer first: each as it was given,
-- as it shows, and its LsTagOrigin.
select given_as, name, origin
  from (select given_as, to_name as name, 0 as origin, null::bigint as links
          from tag_aliases
         where replace(key, '-', '') = any ($1::text[]) and binds_machines and to_name is not null
         union all
        select slug, name, case when user_links > 0 then 0 when model_links > 0 then 1 else 2 end,
               user_links + model_links + builtin_links
          from tag_spellings as tag
         where (replace(key, '-', '') = any ($1::text[]) or key like '%-%' and tag_initials(key) = any ($2::text[]))
           and not exists (select from tag_aliases where slug = tag.slug and to_slug <> given_as)) as found
 order by origin, links desc nulls first, name

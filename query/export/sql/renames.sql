-- For each tag that others were renamed to, an object that gives the new name of each old slug that still binds
-- machines. One that is in use again is left out, since renaming it on import would move those uses.
select coalesce(json_object_agg(to_slug, renames), '{}')::text
  from (select to_slug, json_object_agg(given_as, to_name order by given_as) as renames
          from tag_aliases
         where binds_machines and to_name is not null
           and (to_slug = given_as or not exists (select from links where tag_slugs && tag_identities(given_as)))
         group by to_slug) as tag

-- For each tag that others were renamed to, an object that gives the new name of each old slug.
select coalesce(json_object_agg(to_slug, renames), '{}')::text
  from (select to_slug, json_object_agg(slug, to_name order by slug) as renames
          from tag_aliases group by to_slug) as tag

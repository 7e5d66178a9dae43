-- What the latest saves are about.
select count(*) over (), '#' || name, count(*) || ' links', name
  from (select tags, tag_slugs from links where saved_at >= $1 and saved_at < $2 and not trashed
         order by saved_at desc limit 300) as link,
       unnest(tags, tag_slugs) as tag (given, identity),
       coalesce((select to_name from tag_aliases where slug = identity), given) as name
 group by name
having count(*) > 1
 order by count(*) desc, name
 limit $3

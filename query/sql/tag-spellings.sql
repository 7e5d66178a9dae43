select array(select slug from tag_aliases
              where to_slug = coalesce((select to_slug from tag_aliases where slug = $1), $1) and slug <> $1) || $2::text

-- The links that show the tag $1, under any of its names.
select subject_id from links where tag_slugs && (array(select slug from tag_aliases where to_slug = $1) || $1::text)

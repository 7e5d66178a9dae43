-- The links that show the tag $1.
select subject_id from links where tag_slugs && tag_identities($1)

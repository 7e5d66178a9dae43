-- Whether a link has either of the slugs $1 and $2, or a rename names one.
select exists (select from links where tag_slugs && array[$1::text, $2::text])
    or exists (select from tag_aliases where slug in ($1, $2))

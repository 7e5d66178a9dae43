-- Of public links that are one page, the first stands for all. $1 is the slug of a tag, or null.
with shown as not materialized (
    select subject_id, saved_at, alias_of
      from links as link
     where visibility = 'public' and not trashed
       and ($1::text is null
            or case when needs_approval then tag_slugs[:cardinality(user_tags)] else tag_slugs end
               && ($1 || array(select slug from tag_aliases
                                where to_slug = (select to_slug from tag_aliases where slug = $1))))
)
select subject_id, saved_at, subject_id as key
  from shown as link
 where ($2::timestamptz is null or (saved_at, subject_id) < ($2, $3))
   and subject_id = (select subject_id from link_members(link.subject_id) as member
                      where (select true from shown where subject_id = member.subject_id) limit 1)
 order by saved_at desc, subject_id desc
 limit $4

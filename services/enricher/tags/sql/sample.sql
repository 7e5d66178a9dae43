-- Up to $1 links to learn from: the latest $2 that were given each tag, and that lost each. The tags take turns, and
-- those that are too rare to spread join late.
with marks as (
    select subject_id, saved_at, identity, number <= cardinality(user_tags) as is_given
      from links, unnest(tag_slugs[:cardinality(user_tags)] || removed_tags) with ordinality as mark (identity, number)
     where not trashed and (user_tags <> '{}' or removed_tags <> '{}')
), turns as (
    select subject_id, is_given, row_number() over tag as turn, count(*) over (partition by identity, is_given) as links
      from marks
    window tag as (partition by identity, is_given order by saved_at desc)
)
select array(select subject_id from turns where turn <= $2::int
              group by subject_id
              order by min(case when is_given and links < 3 then 10 else turn end), subject_id
              limit $1::int)

-- After a forget, drops the numbers of those in $1 and $2 that are nowhere any longer: the name of a tag can be
-- as telling as the link that had it.
delete from numbers
 where number = any (array(select number from unnest($1::text[] || $2::text[]) as id, number_of(id)))
   and subject_id = any ($1::text[] || $2::text[])
   and case when starts_with(subject_id, 'link:')
            then (select true from links where subject_id = numbers.subject_id) is null
            else (select true from tag_aliases where substr(numbers.subject_id, 5) in (slug, to_slug) limit 1) is null
                 and (select true from subjects join events using (subject, subject_id)
                       where subject_id = numbers.subject_id and event_type = 'tag.created' limit 1) is null
                 and (select true from links where tag_slugs @> array[substr(numbers.subject_id, 5)] limit 1) is null
       end

-- After a forget, drops the numbers of what is nowhere any longer: the name of a tag can be as telling as
-- the link that had it. The cheap tests come first, and spare nearly every row a look at the links.
delete from numbers
 where case when starts_with(subject_id, 'link:')
            then subject_id in (select subject_id from events where event_type = 'subject.forgotten')
                 and (select true from links where subject_id = numbers.subject_id) is null
            when substr(subject_id, 5) in (select slug from tag_spellings union all select slug from tag_aliases)
              or subject_id in (select subject_id from events where event_type = 'tag.created')
            then false
            else not exists (select from links where tag_slugs @> array[substr(numbers.subject_id, 5)])
       end

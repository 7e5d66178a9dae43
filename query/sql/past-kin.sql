-- The links that may ever have been one of the pages in $1, but for those in $2; and all their annotations.
with kin as (
    select unnest($1::text[]) as subject_id
    union
    select subject_id from events
     where event_type = 'content.fetched' and payload ->> 'alias_of' <> '' and payload ->> 'alias_of' = any ($1)
)
select array(select subject_id from kin where subject_id <> all ($2::text[])),
       array(select distinct subject_id from events
              where event_type = 'annotation.added'
                and payload ->> 'link_subject_id' = any (array(select subject_id collate "default" from kin)))

-- For each entry that has one of the links or annotations $1: their places in $1, its links, and its annotations.
with asked as (
    select place::text, coalesce((select link_subject_id from annotations where subject_id = given.id), id) as link_id
      from unnest($1::text[]) with ordinality as given (id, place)
), entries as (
    select array_agg(place) as places, members
      from asked,
           lateral (select case when exists (select from merged_links where subject_id = link_id)
                                then array(select subject_id from link_members(link_id))
                                else array(select subject_id from links where subject_id = link_id) end) as entry (members)
     group by members
)
select places, members, array(select subject_id from annotations where link_subject_id = any (members))
  from entries
 where members <> '{}'

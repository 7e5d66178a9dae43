-- The entries that a search finds, each as its first link. search/find.c sets the parameters, and the planner
-- drops whatever a null leaves out.
--   $1   finds the links in the index; if null, all are tried in order
--   $2   finds the parts of entries that $1 may miss
--   $3   finds the links that are in, if $22, or else those that are out
--   $4   is what a link's own words must match
--   $5   decides for an entry in several parts, or with $6 for all: a formula over the leaves in $7 to $9
--   $10 to $16 are conditions on columns
--   $17 to $19 are the sort (null to count), whether it ascends, and the offset
--   $20  is how many links to go back at most
--   $21  says that most links will be tried, so that it pays to find all merged entries first
with horizon as materialized (
    select coalesce((select saved_at from links where saved_at <= coalesce($23::timestamptz, 'infinity')
                      order by saved_at desc offset $20::bigint limit 1), '-infinity') as saved_at
), merged_link as materialized (
    select member.subject_id, member.place
      from (select alias_of from links as link where alias_of is not null group by alias_of
            having count(*) > 1 or (select true from links where subject_id = link.alias_of)) as page,
           lateral (select subject_id, row_number() over (partition by trashed order by saved_at, subject_id) as place
                      from links
                     where subject_id = page.alias_of and alias_of is null or alias_of = page.alias_of) as member
), part as not materialized (
    select coalesce(part_of, subject_id) as subject_id, saved_at, words,
           case when part_of is null then exists (select from links where alias_of = search.subject_id)
                -- Most links that redirect are alone in their entry.
                else part_of <> subject_id
                     or (select exists (select from links where subject_id = own.alias_of offset 0)
                                or exists (select from links
                                            where alias_of = own.alias_of and subject_id <> own.subject_id offset 0)
                           from links as own where subject_id = search.subject_id)
           end or exists (select from annotations where link_subject_id = search.subject_id) as joined
      from search
     -- An entry is no newer than any of its links, but an annotation may bear any date.
     where $20 is null or saved_at >= (select saved_at from horizon) or part_of <> subject_id
), hit as materialized (
    select subject_id, saved_at, joined from part where words @@ $1::tsquery
), entry as (
    select subject_id, saved_at from hit where not joined
    union all
    select distinct first.*
      from (select subject_id from hit where joined
            union all
            select subject_id from part where words @@ $2::tsquery and joined) as found,
           lateral (select subject_id, saved_at from link_members(found.subject_id) limit 1) as first
), candidate as not materialized (
    select false as indexed, subject_id, saved_at, modified_at, title, url, tag_slugs, read, archived, trashed, alias_of
      from links
    union all
    (select true, entry.*, link.*
       from (select * from entry order by saved_at desc, subject_id desc) as entry,
            lateral (select modified_at, title, url, tag_slugs, read, archived, trashed, alias_of
                       from links where subject_id = entry.subject_id limit 1) as link
      order by entry.saved_at desc, entry.subject_id desc)
), keyed as not materialized (
    select *, case $17::text when 'saved' then saved_at when 'modified' then modified_at else 'epoch' end as time,
           case when $17 = 'title' then left(lower(coalesce(nullif(title, ''), url)), 100) collate "C" || ' ' || subject_id
                when $17 is not null then subject_id end as key,
           case when $21::boolean then subject_id in (select subject_id from merged_link)
                else alias_of is not null or exists (select from links where alias_of = candidate.subject_id)
           end as merged,
           case when $21 then subject_id in (select link_subject_id from annotations)
                else exists (select from annotations where link_subject_id = candidate.subject_id)
           end as annotated
      from candidate
     where indexed = ($1 is not null)
), found as not materialized (
    select subject_id, time, key
      from keyed as link
     where ($12::timestamptz is null or saved_at >= $12) and ($13::timestamptz is null or saved_at < $13)
       and ($14::boolean is null or read = $14) and ($15::boolean is null or archived = $15)
       and ($16::boolean is null or trashed = $16)
       and ($23::timestamptz is null
            or case when $18::boolean then (time, key) > ($23, $24::text) else (time, key) < ($23, $24) end)
       and ($20 is null or saved_at >= (select saved_at from horizon))
       and case when $21 and subject_id in (select subject_id from merged_link where place > 1) then false
                when not $21 and merged
                     and subject_id <> (select subject_id from link_members(link.subject_id) limit 1) then false
                when $5::tsquery is null then true
                when $6::boolean or merged or annotated then $5 @@ array_to_tsvector(array(
                    select leaf.number::text
                      from link_members(link.subject_id) as member,
                           lateral (select * from links where subject_id = member.subject_id limit 1) as own,
                           unnest(member.subject_id || array(select subject_id from annotations
                                                              where link_subject_id = member.subject_id)) as id,
                           lateral (select words from search where subject_id = id limit 1) as part,
                           unnest($7::text[], $8::tsquery[], $9::timestamptz[])
                               with ordinality as leaf (kind, query, since, number)
                     where case leaf.kind when 'words' then part.words @@ leaf.query
                                          when 'tagged' then own.tag_slugs <> '{}'
                                          when 'modified' then own.modified_at >= leaf.since
                                          when 'saved' then link.saved_at >= leaf.since
                                          when 'read' then link.read
                                          when 'archived' then link.archived
                                          else link.trashed end))
                else ($10::boolean is null or (tag_slugs <> '{}') = $10)
                     and ($11::timestamptz is null or modified_at >= $11)
                     and ($3::tsquery is null
                          or subject_id in (select subject_id from search where words @@ $3) = $22::boolean)
                     and ($4::tsquery is null or (select words @@ $4 from search where subject_id = link.subject_id))
           end
)
(select * from found where $17 is not null
  order by case when $18 then time end, case when $18 then key end,
           case when not $18 then time end desc, case when not $18 then key end desc
 offset $19 limit $25)
union all
select count(*)::text, null, null from found having $17 is null

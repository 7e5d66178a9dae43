-- The entries that a search finds, each as its first link. search/find.c sets the parameters, and the planner
-- drops whatever a null leaves out.
--   $1   finds the links in the index; if null, all are tried in order
--   $2   finds the parts of entries that $1 may miss
--   $3   finds the links that are in, if $22, or else those that are out
--   $4   is what a link's own words must match
--   $5   decides for an entry in several parts, or with $6 for all: a formula over the leaves in $7 to $9
--   $10 to $16 are conditions on columns
--   $17 to $19 are the sort (null to count), whether it ascends, and the offset
--   $20  is the earliest save to go back to
--   $21  says that most links will be tried, so that it pays to read all merged and annotated ones first
with part as not materialized (
    select coalesce(part_of, subject_id) as link_id, part_of <> subject_id as is_annotation, saved_at, words
      from search
     -- An entry is no newer than any of its links, but an annotation may bear any date.
     where $20::timestamptz is null or saved_at >= $20 or part_of <> subject_id
), in_parts as not materialized (
    select subject_id from merged_links union all select link_subject_id from annotations
), hit as not materialized (
    select link_id, is_annotation, saved_at from part where words @@ $1::tsquery
    union all
    select link_id, is_annotation, saved_at from part where words @@ $2::tsquery and (link_id in (table in_parts)) is true
), entry as not materialized (
    select distinct coalesce(first_id, link_id) as subject_id,
           coalesce(first_saved_at, case when is_annotation then (select saved_at from links where subject_id = link_id)
                                         else saved_at end) as saved_at
      from hit left join lateral (select * from merged_links where subject_id = link_id limit 1) as merged on true
     order by 2 desc, 1 desc
), candidate as not materialized (
    select false as indexed, subject_id, saved_at, modified_at, title, url, tag_slugs, read, archived, trashed
      from links
    union all
    (select true, entry.*, link.*
       from entry, lateral (select modified_at, title, url, tag_slugs, read, archived, trashed
                              from links where subject_id = entry.subject_id limit 1) as link
      where $1 is not null
      order by entry.saved_at desc, entry.subject_id desc)
), keyed as not materialized (
    select *, case $17::text when 'saved' then saved_at when 'modified' then modified_at else 'epoch' end as time,
           case when $17 = 'title' then title_key(title, url, subject_id)
                when $17 is not null then subject_id end as key
      from candidate
     where indexed = ($1 is not null)
), found as not materialized (
    select subject_id, time, key
      from keyed as link
     where ($12::timestamptz is null or saved_at >= $12) and ($13::timestamptz is null or saved_at < $13)
       and ($14::boolean is null or read = $14) and ($15::boolean is null or archived = $15)
       and ($16::boolean is null or trashed = $16) and ($20 is null or saved_at >= $20)
       and case when $23::timestamptz is null then true
                when $17 = 'title' then case when $18::boolean then key > $24::text else key < $24 end
                when $18 then (time, key) > ($23, $24)
                else (time, key) < ($23, $24) end
       and case when case when $1 is not null then false
                          when $21::boolean then subject_id in (select subject_id from merged_links where subject_id <> first_id)
                          else subject_id <> (select first_id from merged_links where subject_id = link.subject_id)
                     end then false
                when $5::tsquery is null then true
                when $6::boolean or case when $21 then subject_id in (table in_parts)
                                         else (select true from in_parts where subject_id = link.subject_id limit 1) end
                then $5 @@ array_to_tsvector(array(
                    select leaf.number::text
                      from unnest(link.subject_id || array(
                               select subject_id from merged_links
                                where page = (select page from merged_links where subject_id = link.subject_id)
                                  and first_id = link.subject_id and subject_id <> first_id)) as member_id,
                           lateral (select * from links where subject_id = member_id limit 1) as own,
                           unnest(member_id || array(select subject_id from annotations
                                                      where link_subject_id = member_id)) as id,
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

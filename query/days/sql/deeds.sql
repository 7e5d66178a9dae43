-- What the user did from $1 until $2, and still stands, in the columns of LsDeed. Of each type it looks at the
-- first $3, and a row "more" counts the rest. An edit of one link also has its own id and that link's, after those.
with types (name) as (
    select unnest(array['link.added', 'link.written', 'link.uploaded', 'link.progressed', 'link.edited', 'link.trashed',
                        'annotation.added', 'item.created'] collate "C")
), logged as (
    select event.* from types,
           lateral (select event_type, occurred_at, correlation_id, subject_id, payload, id from events
                     where event_type = name and is_deed(event_type, source, lane)
                       and occurred_at >= $1::timestamptz and occurred_at < $2::timestamptz
                     order by occurred_at limit $3) as event
), standing as (
    select * from logged where not is_undone(correlation_id, subject_id)
), brought as (
    -- What a later import dated to this day. The day on which one ran has a single line for it.
    select * from (
        (select 'link.added' as event_type, saved_at as occurred_at, 'link' as subject, subject_id from links
          where saved_at >= $1 and saved_at < $2 and not trashed order by saved_at limit $3)
        union all
        (select 'annotation.added', created_at, 'annotation', subject_id from annotations
          where created_at >= $1 and created_at < $2 order by created_at limit $3)) as dated
     where exists (select from events
                    where subject = dated.subject and subject_id = dated.subject_id and occurred_at = dated.occurred_at
                      and source || '' = 'import' and received_at >= $2 offset 0)
), deed as (
    select *, false as imported from standing
    union all
    select event_type, occurred_at, null, subject_id, '{}', null, true from brought
), mass as (
    with recursive changes (id, at) as (
        (select correlation_id, occurred_at from events where is_mass_change(event_type, source, lane)
          order by correlation_id, occurred_at limit 1)
        union all
        select next.* from changes,
               lateral (select correlation_id, occurred_at from events
                         where is_mass_change(event_type, source, lane) and correlation_id > changes.id
                         order by correlation_id, occurred_at limit 1) as next
    )
    select first.* from changes,
           lateral (select event_type, occurred_at, correlation_id, subject_id, payload from events
                     where is_mass_change(event_type, source, lane) and correlation_id = changes.id
                     order by correlation_id, occurred_at limit 1) as first
     where at >= $1 and at < $2
)
select deed.event_type as type, deed.occurred_at, deed.correlation_id::text,
       coalesce((select first_id from merged_links where subject_id = link.subject_id), link.subject_id) as subject_id,
       link_name(link.title, link.url_norm) as name, link.kind,
       case link.kind when 'link' then regexp_replace(link.host, '^www\.', '') end as context,
       excerpt(coalesce(highlight.note, link.note), 600) as note,
       coalesce(excerpt(highlight.quote, 600),
                (select excerpt(text_content, 400) from link_content
                  where subject_id = link.subject_id and link.kind = 'note')) as text,
       (select string_agg('#' || tag, ' ')
          from unnest((tag_names(link.tags, link.tag_slugs))[1:least(cardinality(link.user_tags), 6)]) as tag) as tags,
       abridge_payload(deed.payload)::text, 0::bigint as count, link.saved_at < $1 as is_older, deed.imported,
       case deed.event_type when 'link.edited' then deed.id::text end as edit_id, deed.subject_id as edited_id
  from deed
  left join lateral (select * from annotations
                      where subject_id = deed.subject_id and created_at = deed.occurred_at
                        and deed.event_type = 'annotation.added' limit 1) as highlight on true,
       lateral (select * from links where subject_id = coalesce(highlight.link_subject_id, deed.subject_id) limit 1) as link
 where link.trashed = (deed.event_type = 'link.trashed')
union all
select type, occurred_at, null, todo.subject_id, excerpt(title, 200), null, project, null, null, null, null, 0, false, false,
       null, null
  from (select event_type as type, subject_id, occurred_at from standing where event_type = 'item.created'
        union all
        (select 'item.completed', * from todos_completed($1, $2) order by occurred_at limit $3)) as deed,
       lateral (select * from todos where subject_id = deed.subject_id limit 1) as todo
 where type = 'item.completed' or not deleted or completions > 0
union all
select event_type, occurred_at, correlation_id::text, null, null, null, null, null, null, null,
       abridge_payload(payload)::text, tally('requested ' || correlation_id), false, false, null, null
  from mass
 where not is_undone(correlation_id, subject_id)
union all
select event_type, occurred_at, null, null, null, null, null, null, null, null, payload::text, 0, false, false, null, null
  from (select * from events where event_type = 'tag.renamed' and occurred_at >= $1 and occurred_at < $2
         order by occurred_at limit $3) as rename
 where source <> 'import'
   and not exists (select from events where event_type = 'tag.rename_undone' and payload ->> 'rename_id' = rename.id::text)
union all
select 'more', last, null, null, null, event_type, null, null, null, null, null, rest, false, false, null, null
  from (select event_type, max(occurred_at) as last from logged group by 1 having count(*) = $3) as cut,
       lateral (select count(*) - $3 as rest from events
                 where event_type = cut.event_type and is_deed(event_type, source, lane)
                   and occurred_at >= $1 and occurred_at < $2) as counted
 where rest > 0
union all
select 'more', last, null, null, null, 'link.added', null, null, null, null, null, rest, false, true, null, null
  from (select max(occurred_at) as last from brought where event_type = 'link.added' having count(*) = $3) as cut,
       lateral (select count(*) - $3 as rest from links where saved_at >= $1 and saved_at < $2 and not trashed) as counted
 where rest > 0
 order by 2, 1

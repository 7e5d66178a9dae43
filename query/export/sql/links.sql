-- All that is known of each member of the entries $1. Tags go by their present names.
select link.subject_id, link.url, link.title, link.user_title, link.note, link.description,
       nullif(link.kind, 'link') as kind, link.file_name, nullif(link.file_size, 0) as file_size,
       substring(link.url_norm from '^urn:uuid:(.*)') as note_id, substring(link.url_norm from '^urn:sha256:(.*)') as sha256,
       array(select coalesce((select to_name from tag_aliases where slug = tag.slug), tag.name)
               from unnest(link.tags, link.tag_slugs) as tag (name, slug)) as tags,
       cardinality(link.user_tags) as user_tags,
       coalesce(found.tags_shown, 0) as agents_tags, found.findings,
       case when metadata.subject_id is not null or found.findings is not null
            then array(select name
                         from unnest(metadata.tags || array(select unnest(tags) from link_findings
                                                             where subject_id = link.subject_id)) as name
                        where name <> all (link.tags))
       end as removed_tags,
       nullif(array(select coalesce((select to_name from tag_aliases where slug = tag.slug), tag.name)
                      from unnest(link.tags, link.tag_slugs) as tag (name, slug)
                     where tag.name = any (metadata.personal_tags)), '{}') as personal_tags,
       metadata.subject_id is not null as enriched,
       case when link.needs_approval and not coalesce(content.supplied, false) then 'private' else link.visibility end
           as visibility,
       link.read, link.archived, link.pinned, link.trashed, link.saved_at, link.modified_at,
       nullif(link.alias_of is null and exists (
           select from events
            where subject = 'link' and subject_id = link.subject_id and event_type || '' = 'link.split'
           offset 0), false) as split,
       nullif(content.supplied and not link.needs_approval, false) as approved,
       nullif(link.progress, 0) as progress, link.place,
       link.alias_of, link.status, link.outcome, content.fetch_error,
       metadata.summary_short, metadata.summary_long, metadata.language, metadata.model_version,
       content.title as page_title, content.final_url, content.author, content.published, content.site_name,
       content.description as page_description, content.canonical_url, content.image_url, content.media_type,
       content.word_count, content.truncated, content.supplied, content.text_content, content.reading_html,
       (select json_agg(json_strip_nulls(json_build_object(
                   'quote', quote, 'note', note,
                   'occurrence', anchor -> 'occurrence', 'prefix', anchor -> 'prefix', 'suffix', anchor -> 'suffix',
                   'created_at', to_char(created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')))
                   order by created_at, quote, note)
          from annotations where link_subject_id = link.subject_id) as annotations
  from unnest($1::text[]) with ordinality as asked (subject_id, number),
       entry_members(asked.subject_id) as member_id,
       lateral (select * from links where subject_id = member_id limit 1) as link
       left join lateral (select * from link_content where subject_id = link.subject_id limit 1) as content on true
       left join lateral (select * from link_metadata where subject_id = link.subject_id limit 1) as metadata on true
       cross join lateral (
           select sum(tags_shown) as tags_shown,
                  json_agg(json_strip_nulls(json_build_object(
                      'agent', agent, 'title', title, 'text', text, 'url', url, 'tags', tags)) order by agent) as findings
             from link_findings where subject_id = link.subject_id) as found
 order by asked.number, link.saved_at, link.subject_id

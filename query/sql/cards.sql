-- Every member of the entries of $1, with its tags under their present names. $2 asks for the other members,
-- $3 for the texts, and $4 for the rest. Each field of subjects/link/fields.c is a column, named by its key.
select asked.number,
       link.subject_id, link.kind, link.url, link.url_norm, link.file_name, link.file_size,
       link.title, link.user_title, link.note, link.description,
       array(select coalesce((select to_name from tag_aliases where slug = tag.slug), tag.name)
               from unnest(link.tags, link.tag_slugs) as tag (name, slug)) as tags,
       cardinality(link.user_tags) as user_tags,
       link.status, link.outcome, link.fetch_error, link.enrich_error,
       link.progress, link.place, link.place_at,
       link.version, link.restored_at, link.has_source, link.held_version, link.held_back,
       link.dead_since, link.dead_reason,
       case when link.fetch_error is not null then (select due_at from work where subject_id = link.subject_id
                                                       and task = 'fetch' and attempts > 0) end as retry_at,
       link.icon, link.thumbnail, link.pictures_outcome,
       link.share_key, link.needs_approval,
       link.visibility, link.read, link.archived, link.pinned, link.trashed, link.saved_at, link.modified_at,
       metadata.summary_short, metadata.summary_long, metadata.language, metadata.model_version,
       content.final_url, content.author, content.published, content.site_name,
       content.description as page_description, content.canonical_url, content.image_url, content.media_type,
       coalesce(content.word_count, 0) as word_count, coalesce(content.truncated, false) as truncated,
       coalesce(content.supplied, false) as supplied,
       case when $3 then content.text_content end as text_content,
       case when $3 then (
           select coalesce(json_agg(json_build_object(
                      'subject_id', subject_id, 'quote', quote, 'note', note, 'anchor', anchor,
                      'created_at', to_char(created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'))
                      order by created_at, subject_id), '[]')
             from annotations where link_subject_id = link.subject_id
       ) end as annotations,
       case when $3 then (
           select coalesce(json_agg(json_build_object(
                      'agent', agent, 'title', title, 'text', text, 'url', url, 'tags', tags,
                      'reported_at', to_char(reported_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'))
                      order by agent), '[]')
             from link_findings where subject_id = link.subject_id
       ) end as findings,
       case when $4 then content.reading_html end as reading_html,
       case when $4 then (
           select coalesce(json_agg(json_build_object(
                      'sha256', sha256, 'role', role, 'media_type', media_type, 'size', size, 'url', url, 'name', name,
                      'width', width, 'height', height) order by number), '[]')
             from subject_files where subject_id = link.subject_id and role <> 'ignored'
       ) end as files,
       case when $4 then (
           select coalesce(json_agg(json_build_object('url', url, 'reason', reason) order by number), '[]')
             from link_pictures where subject_id = link.subject_id and role = 'picture' and sha256 is null
       ) end as missed_pictures,
       case when $4 then (
           select coalesce(json_agg(json_build_object(
                      'task', task, 'lane', lane, 'attempts', attempts, 'reason', reason,
                      'due_at', to_char(due_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')) order by task), '[]')
             from work where subject_id = link.subject_id
       ) end as pending
  from unnest($1::text[]) with ordinality as asked (subject_id, number),
       entry_members(asked.subject_id) as member_id,
       lateral (select * from links where subject_id = member_id limit 1) as link
       left join lateral (select * from link_content where subject_id = link.subject_id limit 1) as content on true
       left join lateral (select * from link_metadata where subject_id = link.subject_id limit 1) as metadata on true
 where $2 or link.subject_id = asked.subject_id
 order by asked.number, link.saved_at, link.subject_id

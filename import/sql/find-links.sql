-- What the library already has of the links $1.
select link.subject_id, link.saved_at, link.status in ('fetched', 'enriched') as has_text,
       marked.quotes, marked.notes, marked.ids,
       case when link.kind = 'note' then (select text_content from link_content where subject_id = link.subject_id) end
  from unnest($1::text[]) as asked (subject_id),
       lateral (select * from links where subject_id = asked.subject_id limit 1) as link,
       lateral (select array_agg(quote) as quotes, array_agg(note) as notes, array_agg(subject_id) as ids
                  from annotations where link_subject_id = link.subject_id) as marked

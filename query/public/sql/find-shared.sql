select kind, url, title, summary, description, text, media_type, files,
       tag_names(tags, tag_identities) as tags, least(shared_at, now()) as shown_at
  from shared_links
 where share_key = $1

select subject_id, name, q, former_slugs::json, parent_id, position as "order", bundle::json, feed_sha256, import_id,
       created_at, modified_at, number
  from saved_searches, number_of(subject_id)
 order by position, created_at, subject_id

select subject_id, name, q, modified_at from saved_searches where feed_sha256 = $1

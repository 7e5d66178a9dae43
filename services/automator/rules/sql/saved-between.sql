select subject_id from links where saved_at >= $1 and saved_at < $2

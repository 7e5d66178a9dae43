select subject_id from links where share_key = $1 and not trashed

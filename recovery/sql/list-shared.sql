select subject_id from shared_links

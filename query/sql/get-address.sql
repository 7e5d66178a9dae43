select url, title as link_title from links where subject_id = $1

select subject_id from numbers where number = $1::int

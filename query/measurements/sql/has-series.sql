select exists (select from measured_hours where (subject_id, quantity, unit) = ($1::text, $2::text, $3::text))

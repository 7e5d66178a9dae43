select subject_id, name, latitude, longitude, radius from places order by lower(name), subject_id

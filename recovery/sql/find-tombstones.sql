select subject_id, forgotten_at from tombstones where subject_id = any ($1::text[])

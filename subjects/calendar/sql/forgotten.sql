select subject_id from tombstones where subject_id like 'appointment:%'

select title from feeds where address_id = $2 and subject_id <> $1 and subscribed limit 1

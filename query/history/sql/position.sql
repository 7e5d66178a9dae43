select max(position) from events where $1::uuid is null or id = $1

select count(*) from events where correlation_id = $1 and causation_id is null

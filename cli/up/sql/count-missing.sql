-- At least how many events of the tally $1 are not here. One that has been forgotten since is accounted for.
with known as not materialized (
    select id from lifestream.events union all select id from lifestream.forgotten_events
)
select greatest(($1::json ->> 'events')::bigint - (select count(*) from known),
                (select count(*) from json_array_elements_text($1::json -> 'last') as last (id)
                  where not exists (select from known where known.id = last.id::uuid)))

-- A stream loses its end, so the last events are named; the count speaks for the rest.
select json_build_object('events', (select count(*) from lifestream.events),
                         'last', array(select id from lifestream.events order by position desc limit 1000))

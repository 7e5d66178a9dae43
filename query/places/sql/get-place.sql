-- The place $1, and the last time that a device was in the square around it.
select subject_id, name, latitude, longitude, radius,
       (select max((select max(occurred_at)
                      from locations as fix
                     where fix.subject_id = device.subject_id
                       and abs(fix.latitude - places.latitude) <= reach
                       and (180 - abs(180 - abs(fix.longitude - places.longitude))) * cosd(places.latitude) <= reach))
          from located_devices as device) as last_seen_at
  from places, lateral (select radius / 111195 as reach) as in_degrees
 where subject_id = $1

-- The event whose page the link $1 shows, or else the one that another link of its entry shows.
select event.raw, event.lane, event.received_at
  from entry_members($1) as member_id,
       lateral (select * from links where subject_id = member_id limit 1) as link,
       lateral (select * from events where id = link.version::uuid limit 1) as event
 order by link.subject_id = $1 desc, link.saved_at
 limit 1

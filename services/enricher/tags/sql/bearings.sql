-- The tags that were deleted, those that imports gave to all, and whether an event above the position $1 may have made a
-- sample wrong. It goes by the kinds of event, since those above $1 may be many.
select array(select name from standing_deletions where name is not null),
       array(select distinct payload ->> 'tag' from events where event_type = 'import.started' and payload ->> 'tag' <> ''),
       exists (select from events where subject in ('tag', 'tags') and position + 0 > $1::bigint)
       or exists (select from events where event_type = 'subject.forgotten' and position + 0 > $1::bigint)

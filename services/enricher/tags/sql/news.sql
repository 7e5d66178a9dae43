-- Of the events above the position $1 and up to $2: the links that they are about, and whether any bears on all links.
select coalesce(array_agg(distinct subject_id) filter (
           where subject = 'link' and event_type not in ('link.progressed', 'enrichment.requested', 'fetch.requested')), '{}'),
       coalesce(bool_or(subject in ('tag', 'tags') or event_type in ('import.started', 'subject.forgotten')), false)
  from events
 where position > $1 and position <= $2

-- The rule $1, or all of them: each one's event, and when it last changed a link.
select raw, lane, received_at, created_at, since,
       (select max(received_at) from events
         where event_type = 'link.edited' and payload ? 'rule_id' and payload ->> 'rule_id' = rules.subject_id collate "default")
  from rules join events on id = event_id
 where $1::text is null or rules.subject_id = $1
 order by created_at, rules.subject_id

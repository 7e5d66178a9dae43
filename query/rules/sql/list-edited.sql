-- The links that have an edit by the rule $1, undone or not.
select distinct subject_id from events
 where event_type = 'link.edited' and payload ? 'rule_id' and payload ->> 'rule_id' = $1

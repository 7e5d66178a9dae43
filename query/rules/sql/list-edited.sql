-- The links that have an edit by the rule $1, undone or not. The second column is true of those that are an entry
-- by themselves, and of which nothing was ever undone.
select subject_id, undoing.subject_id is null and merged.subject_id is null
  from (select distinct subject_id from events
         where event_type = 'link.edited' and payload ? 'rule_id' and payload ->> 'rule_id' = $1) as edited
       left join (select distinct subject_id from events
                   where event_type in ('change.undone', 'link.import_undone')) as undoing using (subject_id)
       left join merged_links as merged using (subject_id)

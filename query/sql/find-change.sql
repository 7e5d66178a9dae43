-- The subjects that the request $1 changed, with the id of a rename, whether it went in bulk, and whether it has been
-- undone there. An import has an undo of its own.
select subject, subject_id, rename_id::text, is_bulk,
       exists (select from events
                where subject = changed.subject and subject_id = changed.subject_id
                  and (event_type || '' = 'change.undone' and payload ->> 'change_id' = $1::uuid::text
                       or event_type || '' = 'tag.rename_undone' and payload ->> 'rename_id' = rename_id::text)
               offset 0)
  from (select distinct subject, subject_id, case when event_type = 'tag.renamed' then id end as rename_id,
               lane = 'bulk' as is_bulk
          from events
         where correlation_id = $1::uuid and source <> 'import' and source not like 'agent:%'
           and event_type || '' in ('link.added', 'link.edited', 'link.trashed', 'link.restored', 'link.split',
                                    'link.written', 'link.uploaded', 'version.restored', 'annotation.added', 'annotation.removed', 'tag.renamed', 'tag.deleted',
                                    'feed.subscribed', 'feed.edited', 'feed.unsubscribed', 'feed_item.saved', 'feed_item.dismissed',
                                    'feed_item.restored')) as changed

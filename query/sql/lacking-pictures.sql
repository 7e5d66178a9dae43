-- The links that estimate-pictures.sql counts, the newest first.
select subject_id from links as link
 where not trashed and kind = 'link' and status in ('fetched', 'enriched') and pictures_outcome is null
   and not exists (select from work where subject_id = link.subject_id and task = 'pictures')
 order by saved_at desc

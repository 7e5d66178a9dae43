-- As select-for-redo.sql, for the task $1. $2 asks for the links with a picture that could not be kept.
select subject_id
  from links
 where not trashed and kind = 'link' and status in ('fetched', 'enriched') and $1 = 'pictures' and $3::text is null
   and (not $2 or pictures_outcome = 'partial')
 order by saved_at desc

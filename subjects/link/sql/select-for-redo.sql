-- $1 is the task, $2 asks for the failed ones, and $3 for those that this model has not enriched.
select subject_id
  from links as link
 where not trashed
   and ($1 <> 'fetch' or kind = 'link')
   and ($1 = 'fetch' or status <> 'new')
   and (not $2 or case when $1 in ('fetch', 'extract') then outcome in ('blocked', 'gone', 'failed') or fetch_error is not null
                          else enrich_error is not null end)
   and ($3::text is null or status in ('fetched', 'enriched')
        and not exists (select from link_metadata where subject_id = link.subject_id and model_version = $3))
 order by saved_at desc

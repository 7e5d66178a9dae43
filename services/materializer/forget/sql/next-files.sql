with taken as (
    update doomed_files set tried_at = now()
     where sha256 in (select sha256 from doomed_files where is_due(tried_at + interval '2 s', tried_at)
                       order by tried_at nulls first limit 32)
    returning sha256
)
select array(select sha256::text from taken)

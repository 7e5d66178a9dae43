-- The links of $1, the best for the queries $2 and $3 first. Annotations add to the rank of their link.
select asked.subject_id
  from unnest($1::text[]) with ordinality as asked (subject_id, place)
 order by (select sum(ts_rank(words, $2::tsquery, 1) + case when $3::tsquery = $2 then 0 else ts_rank(words, $3, 1) end)
             from search
            where subject_id = any (asked.subject_id || array(select subject_id from annotations
                                                               where link_subject_id = asked.subject_id))) desc,
          place

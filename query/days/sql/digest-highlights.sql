-- One from each of the latest links, with a note if there is one.
select total, case when quote <> '' then '“' || excerpt(quote, 200) || '”' else excerpt(chosen.note, 200) end,
       link_name(title, url_norm), link_subject_id
  from (select * from (select distinct on (link_subject_id) count(*) over () as total, * from annotations
                        where created_at >= $1 and created_at < $2
                          and (select not trashed from links where subject_id = link_subject_id)
                        order by link_subject_id, note <> '' desc, created_at) as best
         order by created_at desc limit $3) as chosen
  join links on links.subject_id = link_subject_id
 order by created_at desc

-- What each of the subjects $1 is called now. A highlight goes by its link.
select coalesce((select link_name(title, url_norm) from links
                  where subject_id = coalesce((select link_subject_id from annotations where subject_id = id), id)),
                (select excerpt(nullif(title, ''), 200) from todos where subject_id = id))
  from unnest($1::text[]) with ordinality as asked (id, place)
 order by place

-- What other links have made of the addresses $1, in the roles $2, this month. The month is the calendar's, since
-- each link that reuses a finding dates it anew.
select asked.number, known.sha256, known.reason, file.media_type, file.size, file.width, file.height
  from unnest($1::text[], $2::text[]) with ordinality as asked (url, role, number),
       lateral (select * from link_pictures
                 where hashtextextended(url, 0) = hashtextextended(asked.url collate "C", 0)
                   and tried_at >= date_trunc('month', now()) and url = asked.url and role = asked.role
                 order by tried_at desc
                 limit 1) as known
       left join lateral (select * from subject_files
                           where subject_id = known.subject_id and sha256 = known.sha256 and url = known.url
                           limit 1) as file on true

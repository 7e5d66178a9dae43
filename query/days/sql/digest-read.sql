select total, link_name(title, url_norm), case kind when 'link' then regexp_replace(host, '^www\.', '') end, subject_id
  from (select count(*) over () as total, subject_id, max(occurred_at) as read_at
          from links_read($1, $2) group by subject_id order by read_at desc limit $3) as latest
  join links using (subject_id)
 order by read_at desc

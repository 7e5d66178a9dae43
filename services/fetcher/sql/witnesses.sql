-- Up to $2 links whose sites are likely to answer: lately saved, fetched well, and on none of the hosts $1.
select max(subject_id)
  from (select subject_id, host, saved_at
          from links
         where not trashed and url_norm like 'http%' and outcome = 'ok' and dead_since is null and host <> all ($1::text[])
         order by saved_at desc
         limit 200) as recent
 group by host
 order by max(saved_at) desc
 limit $2

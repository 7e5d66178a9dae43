select database_identity(), (select max(position) from events),
       stream_seq, stream_time, stream_gaps, position, position_gaps, consumers, database,
       reread_from, reread_requests, coalesce(fold_version, 1)
  from (select) as always left join checkpoint on true

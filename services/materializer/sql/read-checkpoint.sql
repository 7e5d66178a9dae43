select database_identity(), (select max(position) from events),
       stream_seq, stream_time, stream_gaps, position, position_gaps, consumers, database,
       erase_from, erase_requests, coalesce(fold_version, 1)
  from (select) as always left join checkpoint on true

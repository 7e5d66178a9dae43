insert into checkpoint (database, consumers, stream_seq, stream_time, stream_gaps, position)
select $1, $2, $3, $4, $5, $6 where database_identity() = $1
    on conflict (sole) do update
   set database = excluded.database, consumers = excluded.consumers, stream_seq = excluded.stream_seq,
       stream_time = excluded.stream_time, stream_gaps = excluded.stream_gaps, position = excluded.position,
       reread_from = case when checkpoint.reread_requests <> $7 then checkpoint.reread_from end

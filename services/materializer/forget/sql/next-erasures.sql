select stream_seq, id::text from erasures order by bulk, stream_seq limit 200

-- The events above position $1 and up to $2 that did not come from the stream's first $3 messages:
-- either the revocations of tokens ($4) or the others.
select position, id::text from events where position > $1 and position <= $2 and stream_seq > $3
   and (event_type = 'token.revoked') = $4
 order by position limit 10000

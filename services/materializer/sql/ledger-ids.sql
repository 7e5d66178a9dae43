-- The events above position $1 and up to $2 that did not come from the stream's first $3 messages.
select position, id::text from events where position > $1 and position <= $2 and stream_seq > $3
 order by position limit 10000

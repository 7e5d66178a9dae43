select width_bucket(occurred_at, $1::timestamptz[]), count(*)
  from listens
 where occurred_at >= ($1::timestamptz[])[1] and occurred_at < ($1::timestamptz[])[cardinality($1::timestamptz[])]
 group by 1

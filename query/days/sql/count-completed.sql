select width_bucket(occurred_at, $1::timestamptz[]), count(*)
  from todos_completed(($1::timestamptz[])[1], ($1::timestamptz[])[cardinality($1::timestamptz[])])
 group by 1

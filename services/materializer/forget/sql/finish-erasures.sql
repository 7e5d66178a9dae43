-- The stream no longer has the events $2 at $1, and has $3 more gaps for it.
with finished as (
    delete from erasures
     where bulk = any ('{f,t}') and stream_seq = any ($1::bigint[])
       and (stream_seq, id) in (select * from unnest($1::bigint[], $2::uuid[]))
)
update checkpoint set stream_gaps = stream_gaps + $3

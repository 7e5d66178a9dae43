-- The $3 artists that were heard most from $1 until before $2. Every row also has the totals.
select (select artist from listens where artist_id = heard.artist_id and occurred_at = heard.last_at limit 1),
       plays, all_plays, artists
  from (select artist_id, max(occurred_at) as last_at, count(*) as plays,
               (sum(count(*)) over ())::bigint as all_plays, count(*) over () as artists
          from listens
         where occurred_at >= $1::timestamptz and occurred_at < $2::timestamptz
         group by artist_id
         order by plays desc, last_at desc, artist_id
         limit $3) as heard
 order by plays desc, last_at desc, artist_id

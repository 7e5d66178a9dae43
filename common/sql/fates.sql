-- Which of these events are settled: their places in $1, and whether each is in the ledger.
select place, stored
  from (select place,
               exists (select from events where id = wanted) as stored,
               wanted
          from unnest($1::uuid[]) with ordinality as asked (wanted, place)
        offset 0) looked_up
 where stored or exists (select from dead_letters where event_id = wanted)

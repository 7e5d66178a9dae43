-- For each of the subjects $1 and $2, the last received_at of its tombstones and of its events that occurred from $3
-- to $4. The id '*' stands for all links. A link also comes after the rules, which pass over what is older than they are.
-- A plan made for a small ledger would go by the index of occurred_at, and read every event for each subject. Only the
-- subjects' index has this order, which a plain = would make moot.
select greatest((select max(received_at)
                   from (select received_at from events
                          where subject = any (array[asked.subject]) and subject_id = asked.subject_id
                            and occurred_at between asked.since and asked.until
                          order by subject offset 0) as own),
                (select forgotten_at from tombstones where subject_id = asked.subject_id),
                (select max(forgotten_at) from forgotten_spans where subject = asked.subject),
                case when asked.subject = 'link' then (select max(since) from rules) end,
                case when asked.subject_id = '*' then (select max(modified_at) from links) end)
  from unnest($1::text[], $2::text[], $3::timestamptz[], $4::timestamptz[]) as asked (subject, subject_id, since, until)

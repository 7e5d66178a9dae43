-- The subject id that ends a range above $1 of about $2 events of any one kind, or null if the rest is less; and
-- whether it has events of a kind that is not among the folded ones, $3.
with range as (
    select min((select subject_id from events where subject = kind and subject_id > $1
                 order by subject_id offset $2 limit 1)) as up_to
      from kinds_in_ledger() as kind
)
select up_to, exists (select from kinds_in_ledger() as kind,
                                  lateral (select from events where subject = kind and subject_id = up_to limit 1) as event
                       where kind <> all ($3::text[]))
  from range

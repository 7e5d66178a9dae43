-- The ledger's end, and a text that differs after a rebuild, a replaced database or a stage of forgetting.
select coalesce(max(position), 0),
       concat_ws(' ', (select min(applied_at) from migrations), in_step(), exists (select from forgetting))
  from events

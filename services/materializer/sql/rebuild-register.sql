-- The rows in `subjects` of $1, whose events of other kinds than the folded ones, $2, are left to slices.
insert into subjects (subject, subject_id, created_at, display_name)
select kind, $1, occurred_at, name_in_id($1)
  from kinds_in_ledger() as kind,
       lateral (select occurred_at from events
                 where subject = kind and subject_id = $1 and event_type <> 'subject.forgotten'
                 order by occurred_at limit 1) as earliest
 where kind <> all ($2::text[])

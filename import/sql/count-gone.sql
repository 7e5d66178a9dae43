-- How many of the links $1 the library does not have.
select count(*) as removed
  from unnest($1::text[]) as asked (subject_id)
 where not exists (select from links where subject_id = asked.subject_id)

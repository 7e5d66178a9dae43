-- Those of the links $1 that have a source to read again, in their order.
select asked.subject_id
  from unnest($1::text[]) with ordinality as asked (subject_id, number)
  join links on links.subject_id = asked.subject_id and links.has_source
 order by asked.number

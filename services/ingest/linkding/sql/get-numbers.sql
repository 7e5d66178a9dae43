-- The numbers of the subjects $1, in their order.
select own.number
  from unnest($1::text[]) with ordinality as asked (subject_id, place), number_of(asked.subject_id) as own
 order by place

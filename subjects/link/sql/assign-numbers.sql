-- Numbers the subjects $1, first seen at the times $2. Nearly always each gets its first choice, and they go
-- in at once. If any two clash, all go one by one in their order, as if each were a batch of its own.
with asked as materialized (
    select subject_id, first_seen, place, number
      from unnest($1::text[], $2::timestamptz[]) with ordinality as asked (subject_id, first_seen, place),
           number_of(subject_id)
), fresh as (
    select asked.*, holder.subject_id is not null as taken
      from asked left join lateral (select subject_id from numbers where number = asked.number limit 1) as holder on true
     where holder.subject_id is distinct from asked.subject_id
), batch as (
    select bool_or(taken) or count(distinct number) < count(*) as clashes from fresh
), at_once as (
    insert into numbers select number, false, first_seen, subject_id from fresh where not (select clashes from batch)
)
select count(assign_number(subject_id, first_seen))
  from (select * from fresh where (select clashes from batch) order by place offset 0) as in_order

-- Numbers the subjects $1, first named by events that occurred at $2 and were received at $3. Nearly always each gets
-- its first choice, and they go in at once. If any two clash, or one proves older than was known, all go one by one.
with asked as materialized (
    select subject_id, first_seen, received_at, place, number
      from unnest($1::text[], $2::timestamptz[], $3::timestamptz[])
               with ordinality as asked (subject_id, first_seen, received_at, place),
           number_of(subject_id)
), fresh as (
    select asked.*, holder.subject_id is not null as taken
      from asked
           left join lateral (select subject_id, received_at from numbers where number = asked.number limit 1) as holder on true
     where holder.subject_id is distinct from asked.subject_id or holder.received_at > asked.received_at
), batch as (
    select bool_or(taken) or count(distinct number) < count(*) as clashes from fresh
), at_once as (
    insert into numbers select number, false, first_seen, subject_id, received_at from fresh where not (select clashes from batch)
)
select count(assign_number(subject_id, first_seen, received_at))
  from (select * from fresh where (select clashes from batch) order by place offset 0) as in_order

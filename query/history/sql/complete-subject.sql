-- $1 itself, and the hashes and UUIDs that begin with it: order:1234 must not stand for order:12345. At most $2.
select distinct on (subject_id) subject_id as id, display_name as name
  from subjects
 where subject_id >= $1 and subject_id < $1 || 'g'
   and (subject_id = $1 or subject_id ~ '^([^:]*:)?([0-9a-f]{16,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$')
 order by subject_id
 limit $2

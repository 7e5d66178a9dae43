-- Those of the keys $1 that an item has, or had until it was forgotten; and those of the links $2 that were forgotten.
select key, null::timestamptz
  from unnest($1::text[]) as key
 where exists (select from feed_items where keys @> array[key] offset 0)
    or exists (select from tombstones where subject_id = 'item:' || key offset 0)
union all
select subject_id, forgotten_at from tombstones where subject_id = any ($2::text[])

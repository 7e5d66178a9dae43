-- Goes on with the round that broke off, unless more has been forgotten since. The tables that are left out hold
-- only numbers, and the ids that stay for good. Once renames of tags are forgotten, the rebuild comes first.
update scrubbing
   set begun = requested,
       tables_left = case when begun = requested then tables_left else array(
           select relname::text from pg_class
            where relnamespace = 'lifestream'::regnamespace and relkind = 'r'
              and relname not in ('checkpoint', 'erasures', 'forgotten_events', 'link_counts', 'migrations', 'repeats',
                                  'scrubbing', 'tombstones')
            order by pg_total_relation_size(oid)) end
 where finished < requested and not exists (select from checkpoint where fold_version < 1)
returning begun, tables_left

-- The entries whose link_state() is like $1.
select ((select coalesce(sum(links), 0) from link_counts where state like $1)
        - (select count(*) from merged_links where state like $1 and subject_id <> first_id))::bigint

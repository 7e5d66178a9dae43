-- The entries whose link_state() is like $1; with $2, but for notes and files.
select ((select coalesce(sum(links), 0) from link_counts where state like $1)
        - (select count(*) from merged_links where state like $1 and subject_id <> first_id)
        - (select count(*) from links where $2 and kind <> 'link' and link_state(read, archived, trashed) like $1))::bigint

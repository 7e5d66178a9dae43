-- What the triggers should have left, into a rebuild's temporary tables.
with merged as (
    insert into pg_temp.merged_links
    select * from merge_links(array(select alias_of from lifestream.links where alias_of is not null))
), tallied as (
    insert into pg_temp.tallies select * from recount_tallies()
)
insert into pg_temp.link_counts
select link_state(read, archived, trashed), count(*) from lifestream.links group by read, archived, trashed

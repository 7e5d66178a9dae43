-- $1 is the subjects being refolded; then come the subject ids to clear from each table, in the order of LsTable.
with subjects as (delete from subjects where subject_id = any ($2::text[]) and subject = any ($1::text[])),
     links as (delete from links where subject_id = any ($3::text[])),
     link_content as (delete from link_content where subject_id = any ($4::text[])),
     link_metadata as (delete from link_metadata where subject_id = any ($5::text[])),
     work as (delete from work where subject_id = any ($6::text[])),
     paused_tasks as (delete from paused_tasks where subject_id = any ($7::text[])),
     tag_aliases as (delete from tag_aliases where subject_id = any ($8::text[])),
     todos as (delete from todos where subject_id = any ($9::text[])),
     annotations as (delete from annotations where subject_id = any ($10::text[])),
     search as (delete from search where subject_id = any ($11::text[])),
     shared_links as (delete from shared_links where subject_id = any ($12::text[])),
     former_saves as (delete from former_saves where subject_id = any ($13::text[]))
select

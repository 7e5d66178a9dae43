-- How many links have never had their pictures sought, and what a sample of them holds. Ids are hashes, so the
-- first few are a fair one. A page counts for at most $1 pictures.
with lacking as (
    select subject_id from links as link
     where not trashed and kind = 'link' and status in ('fetched', 'enriched') and pictures_outcome is null
       and not exists (select from work where subject_id = link.subject_id and task = 'pictures')
), sample as (
    select least(coalesce(length(reading_html) - length(replace(reading_html, '<img ', '<img')), 0)
                 + (image_url is not null)::int, $1::int) as pictures
      from (select subject_id from lacking order by subject_id limit 500) as chosen
      join link_content using (subject_id)
), kept as (
    select size from subject_files where role = 'picture' limit 5000
)
select (select count(*) from lacking) as links,
       (select coalesce(avg(pictures), 0)::float8 from sample) as pictures_each,
       (select count(*) from kept) as kept,
       (select coalesce(avg(size), 0)::float8 from kept) as kept_size

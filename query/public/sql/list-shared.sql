-- The public links; with the slug $1, those that show that tag. Of links that are one page, the first stands for all.
with shown as not materialized (
    select * from shared_links where listed and ($1::text is null or tag_identities && (select tag_identities(tag_sought($1)))::text[])
)
select kind, url, title, summary, description, tag_names(tags, tag_identities) as tags,
       least(shared_at, now()) as shown_at, shared_at, subject_id
  from shown as link
 where ($2::timestamptz is null or (shared_at, subject_id) < ($2, $3))
   and (select true from shown
         where page = link.page and (shared_at, subject_id) < (link.shared_at, link.subject_id) limit 1) is null
 order by shared_at desc, subject_id desc
 limit $4

-- Adds a batch's changes to the counts. A tag that no link has any longer goes.
with counted as (
    select change.name, change.slug, change.key,
           change.user_links + coalesce(tag.user_links, 0) as user_links,
           change.model_links + coalesce(tag.model_links, 0) as model_links,
           change.builtin_links + coalesce(tag.builtin_links, 0) as builtin_links
      from json_populate_recordset(null::tag_spellings, $1::json) as change
           left join lateral (select * from tag_spellings where name = change.name and slug = change.slug limit 1) as tag on true
), unused as (
    delete from tag_spellings
     where name = any (array(select name from counted where user_links + model_links + builtin_links = 0))
       and (name, slug) in (select name, slug from counted where user_links + model_links + builtin_links = 0)
)
insert into tag_spellings
select * from counted where user_links + model_links + builtin_links <> 0
    on conflict (name, slug) do update
   set user_links = excluded.user_links, model_links = excluded.model_links, builtin_links = excluded.builtin_links

select array(select member.subject_id from unnest($1::text[]) as asked, link_members(asked) as member)

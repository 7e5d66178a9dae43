select asked, member.subject_id, (select visibility from links where subject_id = member.subject_id), member.trashed
  from unnest($1::text[]) with ordinality as entry (asked, place), link_members(asked) as member
 order by place, member.saved_at, member.subject_id

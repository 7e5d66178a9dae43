-- Unlike a forget of one link, this spares the links of the same page that are outside the trash.
select distinct case when going = link.subject_id then 'link' else 'annotation' end, going
  from links as link, subjects_going_with(link.subject_id) as going
 where link.trashed

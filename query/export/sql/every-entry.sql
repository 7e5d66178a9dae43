-- One link of each entry, the last saved first. $1 takes the trash in.
select min(subject_id)
  from links
 where $1 or not trashed
 group by coalesce(alias_of, subject_id), trashed
 order by min(saved_at) desc, 1 desc

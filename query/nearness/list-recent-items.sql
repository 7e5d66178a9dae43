-- The texts of the last $2 items that were found before $1, whatever became of them.
select item.title || ' ' || summary
  from (values ('waiting'), ('saved'), ('dismissed'), ('earlier')) as states (state),
       lateral (select title, summary, dated_at, subject_id from feed_items
                 where feed_items.state = states.state and found_at <= $1
                 order by dated_at desc, subject_id desc limit $2) as item
 order by dated_at desc, subject_id desc
 limit $2

-- The links that were folded without the renames from $1 on, although they have events after that. Past $2 of
-- them, a rebuild does the work.
with late as (
    select subject_id from links where modified_at >= $1 limit $2::int + 1
), too_many as (
    update checkpoint set fold_version = least(fold_version, 1) - 1 where (select count(*) from late) > $2
)
select subject_id from late where (select count(*) from late) <= $2

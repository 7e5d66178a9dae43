-- From now on the state is made by the folds of version $1, or newer ones. An empty ledger needs no rebuild.
insert into checkpoint (newest_fold, fold_version)
values ($1, case when exists (select from events) then 1 else $1::int end)
    on conflict (sole) do update set newest_fold = greatest(checkpoint.newest_fold, $1)
returning newest_fold

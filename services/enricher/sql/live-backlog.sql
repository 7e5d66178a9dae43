-- Whether an earlier live save is waiting for the model.
select exists (select from work where task = 'model' and lane = 'live' and is_due(due_at, deferred_at) and subject_id <> $1)

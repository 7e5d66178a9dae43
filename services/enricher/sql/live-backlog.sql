-- Whether an earlier live save is waiting for the model.
select exists (select from work where task = 'model' and lane = 'live' and due_at <= now() and subject_id <> $1)

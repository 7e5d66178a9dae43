select number, (select count(*) from links where saved_at >= since and saved_at < until and not trashed)
  from days_between($1)

-- The planner keeps samples of every column.
vacuum full pg_catalog.pg_statistic

select min(since) from rules where not paused

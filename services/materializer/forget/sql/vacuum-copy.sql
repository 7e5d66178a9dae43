vacuum (analyze, truncate off) lifestream_scrub.copy

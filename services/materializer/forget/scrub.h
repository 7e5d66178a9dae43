/* Scrubbing what was forgotten from PostgreSQL's files: tables, indexes, the planner's statistics and the
 * WAL. */
#pragma once

/* Starts a thread that tries until it has finished a round, unless there is one already. */
void ls_scrub_start(void);

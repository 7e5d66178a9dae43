/* Starts the children, restarts those that die, and stops them in order on SIGINT, SIGTERM or SIGHUP. */
#pragma once

#include "cli/up/child.h"

typedef struct LsSupervisor LsSupervisor;

/* From here on a signal is kept for ls_supervisor_start(), and no longer ends the process. */
LsSupervisor *ls_supervisor_new(void);
void ls_supervisor_free(LsSupervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsSupervisor, ls_supervisor_free)

/* Takes @child. */
void ls_supervisor_add(LsSupervisor *supervisor, LsChild *child);

/* Starts the children that were added since the last call. Returns true once they are ready, and false on a
 * signal or a failure. Only a failure sets @error: LS_ERROR_INVALID if a service refused its settings. */
bool ls_supervisor_start(LsSupervisor *supervisor, GError **error);

/* Lets @span pass, and returns as ls_supervisor_start() does. */
bool ls_supervisor_wait(LsSupervisor *supervisor, GTimeSpan span, GError **error);

/* Keeps the children running until a signal comes, or a service refuses its settings. */
bool ls_supervisor_watch(LsSupervisor *supervisor, GError **error);

/* Stops the ranks up to @last. All of them take less than ten seconds from the first call. */
void ls_supervisor_stop(LsSupervisor *supervisor, LsRank last);

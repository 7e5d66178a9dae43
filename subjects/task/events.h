/* The types of the events about tasks, and about their work on any subject. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_work_deferred;
extern const LsEventType ls_work_failed;
extern const LsEventType ls_task_paused;
extern const LsEventType ls_task_resumed;

#define LS_TASK_PREFIX "task:"

/* Begins the source of what an agent writes. */
#define LS_AGENT_PREFIX "agent:"

/* The types of events that may be about a subject of any kind, or about the whole log. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_change_undone;
extern const LsEventType ls_subject_forgotten;
extern const LsEventType ls_backup_finished;

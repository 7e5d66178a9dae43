/* Links that come to match by growing older, as with before:"3 weeks ago". No event tells of that. */
#pragma once

#include "services/automator/follower.h"

/* For LsFollowerSpec.tend. */
bool ls_aging_tend(LsFollower *follower, LsDb *db, GTimeSpan *pause, GError **error);

/* Has the next ls_aging_tend() read the rules again. On the follower's thread. */
void ls_aging_note_new_rules(void);

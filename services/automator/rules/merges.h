/* Looks through the merged entries for tags that the user took off one link and another still shows. */
#pragma once

#include "services/automator/follower.h"

/* A follower's .review. */
bool ls_merges_review(LsFollower *follower, LsDb *db, gint64 end, GTimeSpan *pause, GError **error);

/* Following feeds. None of this fetches anything: the fetcher polls a feed once it is in the ledger. */
#pragma once

#include "commands/write.h"

/* @asked has "url", a feed's or a page's, and may have "title", "tags" and "save". A feed that is followed
 * already takes those of them that say something. The receipt says whether it "existed". */
bool ls_command_subscribe(LsWrite *write, LsDb *db, json_t *asked, GError **error);

/* The same for an array of those, as one change that leaves existing feeds alone. The receipt counts the
 * "new", the "existing", and those that were "skipped" as invalid. */
bool ls_command_subscribe_all(LsWrite *write, LsDb *db, const json_t *feeds, GError **error);

/* Sets what @asked has of the same keys. */
bool ls_command_edit_feed(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error);

bool ls_command_unsubscribe(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

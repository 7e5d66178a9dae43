/* A tag that the user took off one link stays off its whole entry. The fold of a link cannot see to that,
 * since it knows nothing of the others. */
#pragma once

#include "query/search/sieve.h"
#include "subjects/link/link.h"

/* Those of @edit's add_tags that a rule may offer to @link, a member of @entry; borrowed. */
GPtrArray *ls_refusals_filter(const LsFoldedEntry *entry, const LsLink *link, const Ls__LinkEdited *edit);

/* A rule or an agent may have tagged a link before that joined the entry. Adds to @edits those that take the
 * refused tags back, stamped no earlier than @stamp. */
void ls_refusals_enforce(const LsFoldedEntry *entry, gint64 stamp, GPtrArray *edits);

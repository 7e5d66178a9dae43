/* When an entry came to match a rule's search. It follows from the entry's events alone, so the answer is the
 * same however late it is asked for. */
#pragma once

#include "query/search/sieve.h"

/* Whether @term holds for @entry, and does not merely seem to because its page or language is still to come.
 */
bool ls_rule_holds(const LsTerm *term, const LsFoldedEntry *entry);

/* For an @entry for which @term holds: the event with which it last came to. NULL if that was received before
 * @since. */
const LsEvent *ls_rule_find_cause(const LsTerm *term, const LsFoldedEntry *entry, gint64 since);

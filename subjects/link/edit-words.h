/* What an edit changed, in words. An edit is the payload of a link.edited. */
#pragma once

#include "common/json.h"

/* Such as "archived, added #moss"; empty if it changes nothing. */
char *ls_edit_words(const json_t *edit);

/* The same for what a rule is to do: "archive, add #moss". */
char *ls_edit_orders(const json_t *edit);

/* What to say before the name of the link: "Archived", or "Edited" for several changes. */
const char *ls_edit_verb(const json_t *edit);

/* Whether the verb says it all. */
bool ls_edit_is_plain(const json_t *edit);

/* An array of edits as one, without what a later one took back. */
json_t *ls_edits_sum(const json_t *edits);

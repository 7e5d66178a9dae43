/* Lists print the beginning of an id that is a hash or a UUID, and commands take any beginning that fits only
 * one. Ids that people chose, such as "order:1234", are never cut short or completed. */
#pragma once

#include "common/json.h"

typedef struct {
    char text[520];
} LsShortId;

/* "link:3641c5f2". NULL counts as empty. */
LsShortId ls_short_id(const char *id);

/* Whether @text is an optional "kind:" and then four or more digits of a hash or a UUID, but not a whole
 * UUID. */
bool ls_is_short_id(const char *text);

/* Where to look, besides a kind such as "link:", and "" for the subjects whose ids name none. */
#define LS_IDS_OF_EVENTS "event"
#define LS_IDS_OF_CORRELATIONS "correlation"

/* The id that @text begins, which may leave out the kind; a copy of @text if there is none. If there are
 * several, it lists them on standard error and fails. The client must be open. */
char *ls_id_expand(const char *place, const char *text, GError **error);

/* The same, for several @places. If @text has a kind, that is where it is looked for. */
char *ls_id_expand_among(const char *const *places, const char *text, GError **error);

/* The id of the @kind that @text is, or begins. Unlike ls_id_expand(), it fails if there is none. */
char *ls_id_find(const char *kind, const char *text, GError **error);

/* Prints the first few ids of @found, which maps them to their names, on standard error. */
void ls_list_candidates(json_t *found);

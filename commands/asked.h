/* Checks that several commands make of the JSON object that says what is asked. */
#pragma once

#include "common/json.h"

/* The first key of @object that is not among @keys, or NULL. */
const char *ls_asked_stray_key(const json_t *object, const char *const *keys);

/* Refuses such a key, since a misspelt one must not pass for one that was left out. A "dry_run" must be true
 * or false. */
bool ls_asked_check_keys(const json_t *asked, const char *const *keys, GError **error);

/* Holds a change of @count links to the number that the caller has seen, if it gave one as @expected. */
bool ls_asked_check_count(const json_t *expected, bool required, guint count, GError **error);

/* Makes the string under @key, if there is one, a single line without spaces around it. */
void ls_asked_tidy_name(json_t *asked, const char *key);

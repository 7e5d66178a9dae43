/* OwnTracks' encrypted messages. */
#pragma once

#include "common/json.h"

/* The message within @sealed, or an empty one if that holds no JSON. LS_ERROR_TRANSIENT if @key, which may be
 * NULL, does not open it; LS_ERROR_INVALID if no key could. */
json_t *ls_owntracks_unseal(const json_t *sealed, const char *key, GError **error);

/* linkding's search syntax, in ours. */
#pragma once

#include "common/json.h"

/* NULL if @query does not parse, which linkding answers with no results. */
char *ls_linkding_translate(const char *query);

/* The one query that the fields of a bundle amount to. */
char *ls_linkding_translate_bundle(const json_t *bundle, GError **error);

/* linkding's search syntax, in ours. */
#pragma once

#include <glib.h>

/* NULL if @query does not parse, which linkding answers with no results. */
char *ls_linkding_translate(const char *query);

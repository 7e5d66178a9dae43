/* Discourse, which runs a great many forums, sends a browser its posts as JSON for a script to show. */
#pragma once

#include "extract/html/scan.h"

/* The thread in a page's "data-preloaded" JSON as markup, or NULL if it holds none. */
GString *ls_preloaded_thread(LsSpan preloaded);

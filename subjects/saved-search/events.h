#pragma once

#include "common/event.h"

#define LS_SAVED_SEARCH "saved_search"
#define LS_SAVED_SEARCH_PREFIX LS_SAVED_SEARCH ":"
#define LS_SEARCH_NAME_MAX_BYTES 256

extern const LsEventType ls_saved_search_defined;
extern const LsEventType ls_saved_search_moved;
extern const LsEventType ls_saved_search_keyed;
extern const LsEventType ls_saved_search_deleted;

/* What tells one name from another, and can stand in a query and in a path. Empty if @name has no word. */
char *ls_search_slug(const char *name);

/* For LsEventType.check. Each error names @field. */
#pragma once

#include "common/event.h"

/* Not empty, and no longer than @limit bytes. */
bool ls_check_text(const char *field, const char *text, size_t limit, GError **error);
bool ls_check_choice(const char *field, const char *text, const char *const *choices, GError **error);
bool ls_check_uuid(const char *field, const char *text, GError **error);

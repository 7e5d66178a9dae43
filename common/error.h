/* The one error domain. A code says what the caller can do about the failure, and a message about one
 * field of the input begins with its name and a colon. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_ERROR (ls_error_quark())
GQuark ls_error_quark(void);

typedef enum {
    LS_ERROR_INVALID,   /* the input is wrong, and no retry can help */
    LS_ERROR_TOO_LARGE, /* the input is past a limit */
    LS_ERROR_NOT_FOUND,
    LS_ERROR_UNAUTHORIZED,
    LS_ERROR_FORBIDDEN,
    LS_ERROR_CONFLICT,  /* the input contradicts an earlier one */
    LS_ERROR_TOO_MANY,  /* the sender is past a rate */
    LS_ERROR_TRANSIENT, /* something we depend on is away: wait */
    LS_ERROR_FAILED,    /* anything else; it needs a person */
} LsError;

/* Sets @error and returns false, so that a failure is one statement. */
bool ls_fail(GError **error, LsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

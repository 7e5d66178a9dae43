/* What the headers of a stored file say, and what those of a request for one ask. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *content_type;
    const char *policy; /* its Content-Security-Policy */
    bool shown;         /* by the browser, in place of being saved */
} LsPresentation;

/* Only types that cannot run are passed on, whatever @media_type says. */
LsPresentation ls_file_presentation(const char *media_type);

/* @name may be NULL. */
char *ls_file_disposition(bool shown, const char *name);

typedef enum {
    LS_RANGE_WHOLE, /* also for several ranges, and for one that cannot be read */
    LS_RANGE_PART,
    LS_RANGE_OUTSIDE,
} LsRangeKind;

/* Reads a Range header, which may be NULL, into the bytes from @start up to @end of a file of @size. */
LsRangeKind ls_range_read(const char *header, guint64 size, guint64 *start, guint64 *end);

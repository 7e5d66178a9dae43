/* The body of an LS_RUNS_LONG route, which waits in a file. Both functions refuse an empty one. */
#pragma once

#include "common/error.h"
#include "services/ingest/request.h"

static inline bool ls_spooled_check(const LsRequest *request, GError **error)
{
    return request->spooled_bytes > 0 || ls_fail(error, LS_ERROR_INVALID, "the file is empty");
}

static inline GMappedFile *ls_spooled_map(const LsRequest *request, GError **error)
{
    return ls_spooled_check(request, error) ? g_mapped_file_new_from_fd(request->spool, FALSE, error) : NULL;
}

#pragma once

#include "query/export/export.h"
#include "services/ingest/request.h"

/* Answers with the entry that @request names as `link`, or else with those that it selects. With @newest that
 * is at most so many. */
bool ls_reply_export(LsRequest *request, const LsExportFormat *format, guint newest, GError **error);

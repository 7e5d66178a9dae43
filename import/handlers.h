#pragma once

#include "services/ingest/request.h"

bool ls_import_upload(LsRequest *request, GError **error);
bool ls_import_cancel(LsRequest *request, GError **error);
bool ls_import_undo(LsRequest *request, GError **error);

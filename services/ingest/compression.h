/* Lists shrink to a tenth or so, which on a phone's network saves more time than all else that they take. */
#pragma once

#include "services/ingest/request.h"

/* Answers with the JSON @text, which it takes. It goes as gzip if it is long and the client of a GET accepts
 * that. Secrets are only ever in the answers to other methods, whose length so says nothing of them. */
bool ls_reply_json_text(LsRequest *request, unsigned status, GString *text);

/* Giving a request to a command, and answering it by how far the events got. */
#pragma once

#include "commands/outbox.h"
#include "commands/token-change.h"
#include "commands/write.h"
#include "services/ingest/request.h"

/* The request's write, which it owns. It is made at the first call, from the request as it then is. */
LsWrite *ls_request_write(LsRequest *request);

/* Commits the write and answers with its receipt: @status once the ledger has the events, 202 if only the
 * stream has, and 503 if the stream did not take them. A @then answers in place of @status. Returns true. */
bool ls_request_commit(LsRequest *request, unsigned status, LsHandler then);

/* The same for clients that know no 202, and get 503 instead. Without a @then the answer is 204. */
bool ls_request_commit_fully(LsRequest *request, LsHandler then);

/* The same, for a @then that only hands the request on: it has no database, never blocks and never fails. */
bool ls_request_commit_and_hand_on(LsRequest *request, LsHandler then);

/* An outbox for an import, which waits for the ledger only if the client does. */
LsOutbox *ls_request_outbox(const LsRequest *request);

/* The change belongs to @request, which is its data. */
LsTokenChange *ls_request_token_change(LsRequest *request);

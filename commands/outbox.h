/* Publishes more events than memory should hold, and keeps only a little ahead of the ledger. So progress is
 * real, and a cancel is soon seen. Its calls block. */
#pragma once

#include "commands/caller.h"
#include "common/db.h"
#include "common/service.h"

#define LS_OUTBOX_BATCH 1000

typedef struct LsOutbox LsOutbox;

LsOutbox *ls_outbox_new(LsService *service, LsDb *db, const LsCaller *caller);
void ls_outbox_free(LsOutbox *outbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsOutbox, ls_outbox_free)

/* A draft in the bulk lane, with the caller's token and the correlation id that all its events share. */
LsDraft ls_outbox_draft(const LsOutbox *outbox, const LsEventType *type, const char *subject_id);

/* Takes @event. If it is NULL, returns false. */
bool ls_outbox_add(LsOutbox *outbox, LsEvent *event);

/* Returns once the stream has all that was added. */
bool ls_outbox_send(LsOutbox *outbox, GError **error);

/* Whether the ledger has all that was sent. It is waited for as long as it advances. */
bool ls_outbox_confirm(LsOutbox *outbox);

/* For a caller that asked not to wait. */
void ls_outbox_skip_confirming(LsOutbox *outbox);

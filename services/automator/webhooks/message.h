/* What a receiver is sent, as the Standard Webhooks specification has it. */
#pragma once

#include "common/event.h"

#define LS_WEBHOOK_MAX_BODY ((size_t)64 * 1024)

/* The id of the link that @event is about, or that its annotation is on; else NULL. */
const char *ls_webhook_link_of(const LsEvent *event);

/* @entry is that link's, or NULL. */
char *ls_webhook_body(const LsEvent *event, const json_t *entry);

/* The header webhook-signature. @timestamp is in seconds. */
char *ls_webhook_signature(const char *secret, const char *id, gint64 timestamp, const char *body);

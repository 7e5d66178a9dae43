/* A webhook as its events make it. */
#pragma once

#include "common/db.h"
#include "subjects/webhook/events.h"

typedef struct {
    GPtrArray *events; /* which the rest points into */
    const char *subject_id;
    const Ls__WebhookSet *settings;
    const char *secret;
    const LsEvent *created;
    const LsEvent *changed; /* the last to set anything */
    const LsEvent *chosen;  /* the last to change which events it is given; it is given none from before */
} LsWebhook;

/* @events are in fold order. NULL if it was never made, or has been removed. */
LsWebhook *ls_webhook_fold(const GPtrArray *events);

/* Fails with LS_ERROR_NOT_FOUND in the same cases. */
LsWebhook *ls_webhook_load(LsDb *db, const char *subject_id, GError **error);

void ls_webhook_free(LsWebhook *webhook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsWebhook, ls_webhook_free)

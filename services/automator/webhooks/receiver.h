/* Works through what waits for one webhook, a request at a time. */
#pragma once

#include "common/http.h"
#include "common/service.h"
#include "services/automator/webhooks/records.h"

/* What all receivers share. */
typedef struct {
    LsService *service;
    LsDb *db;
    CURLM *multi;
    LsRecords *records;
} LsCourier;

typedef struct LsReceiver LsReceiver;

LsReceiver *ls_receiver_new(const LsCourier *courier, const char *webhook_id);

/* Not while it is sending. */
void ls_receiver_free(LsReceiver *receiver);

bool ls_receiver_is_sending(const LsReceiver *receiver);

/* Starts the next request if one is due, with @receiver as its CURLOPT_PRIVATE. @changed_by is the event that
 * last changed the webhook. Lowers @again_at to the monotonic time at which there may be more to do. */
bool ls_receiver_serve(LsReceiver *receiver, const char *changed_by, gint64 *again_at, GError **error);

/* That request has ended. */
void ls_receiver_finish(LsReceiver *receiver, CURLcode result);

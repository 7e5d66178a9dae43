/* One signed request to a receiver. The owner chose its address, so no guard is asked; but no redirect is
 * followed, and nothing of the answer is kept but its status. */
#pragma once

#include "common/http.h"
#include "services/automator/webhooks/pace.h"
#include "subjects/webhook/webhook.h"

typedef struct LsPost LsPost;

/* Adds its transfer to @multi, with @owner as CURLOPT_PRIVATE. */
LsPost *ls_post_start(CURLM *multi, const LsWebhook *webhook, const char *event_id, const char *body,
                      void *owner);

/* Frees @post, whose transfer has ended with @result. */
LsAttempt ls_post_finish(LsPost *post, CURLcode result);

/* A webhook's own events, and those that say what became of what it was to send. Both kinds have the
 * webhook's id, but the second is not folded, since it has no end. */
#pragma once

#include "common/event.h"

/* Not "webhook", which is the subject of a user's own `webhook.received`. */
#define LS_WEBHOOK "agent.webhook"
#define LS_DELIVERY "agent.delivery"

#define LS_WEBHOOK_PREFIX "webhook:"
#define LS_WEBHOOK_ID_DIGITS 16
#define LS_WEBHOOK_SECRET_PREFIX "whsec_"

/* The materializer notifies this channel when a webhook has changed, or has more to send. */
#define LS_WEBHOOK_CHANNEL "lifestream_webhooks"

extern const LsEventType ls_webhook_created;
extern const LsEventType ls_webhook_changed;
extern const LsEventType ls_webhook_removed;

extern const LsEventType ls_webhook_tested;
extern const LsEventType ls_webhook_delivered;
extern const LsEventType ls_webhook_failed;
extern const LsEventType ls_webhook_passed;
extern const LsEventType ls_webhook_abandoned;

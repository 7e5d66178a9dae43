#pragma once

#include "common/json.h"

/* Such as "last sent 2026-03-01 09:30; 2 waiting", for one of GET /v1/webhooks. */
char *ls_format_webhook_state(const json_t *webhook);

/* The lines of `lifestream status`. */
void ls_print_webhooks_status(const json_t *webhooks);

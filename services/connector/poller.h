/* Polls one source for the life of the process, on a thread of its own. */
#pragma once

#include "common/service.h"
#include "services/connector/source.h"

typedef struct LsPoller LsPoller;

LsPoller *ls_poller_start(LsService *service, const LsSource *source, GError **error);

/* {"last_success", "waiting", "note"}, each of which may be null. Any thread may ask. */
json_t *ls_poller_report(LsPoller *poller);

/* One poll of one feed: download it, and see its news into the ledger. */
#pragma once

#include "common/db.h"
#include "common/service.h"
#include "services/fetcher/feeds/download.h"
#include "services/fetcher/feeds/pace.h"

/* What one poll leaves for the next. It only saves work, so a restart may lose it. */
typedef struct {
    LsUuid basis; /* of the address that the rest is about */
    LsFeedVersion version;
    bool stumbled;      /* the last poll failed */
    gint64 pause_until; /* as the site asked */
} LsFeedMemory;

typedef struct {
    const GError *error; /* why the poll could not be made; a feed's own problem is none */
    guint found;
    LsFeedMood mood;
} LsPollResult;

typedef void (*LsPolled)(const LsPollResult *result, void *data);

/* Must last until .done is called, which is later and from the main loop. */
typedef struct {
    LsService *service;
    LsDb *db;
    const char *feed_id;
    LsFeedMemory *memory;
    LsLane lane;
    bool asked_for; /* by the user, who wants to know even of a fault that may pass */
    LsPolled done;
    void *data;
} LsPoll;

void ls_poll_start(const LsPoll *poll);

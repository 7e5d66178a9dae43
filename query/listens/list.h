/* What the user listened to, newest first. */
#pragma once

#include "query/page.h"

/* NULL and LS_TIME_NONE leave a filter out. */
typedef struct {
    const char *subject_id; /* of a track */
    const char *artist;     /* a whole name, in any spelling that has the same id */
    gint64 since;
    gint64 until;
} LsListenFilter;

json_t *ls_listens_list(LsDb *db, const LsListenFilter *filter, const LsPaging *paging, GError **error);

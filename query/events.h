/* The ledger, read as JSON. */
#pragma once

#include "common/db.h"
#include "query/page.h"

/* NULL and LS_TIME_NONE leave a field open. */
typedef struct {
    const char *subject;
    const char *subject_id; /* a link's takes in the links that it is merged with */
    const char *event_type; /* several are parted by commas, and a * stands for any text */
    const char *source;
    const char *correlation_id;
    gint64 since; /* inclusive */
    gint64 until; /* exclusive */
    bool brief;   /* for people: leave out pages' text and reading copies, and vectors; name subjects */
} LsEventFilter;

bool ls_event_filter_check(const LsEventFilter *filter, GError **error);

/* Its types as an array of patterns for LIKE, or NULL. */
char *ls_event_filter_patterns(const LsEventFilter *filter);

/* The types and kinds of subject that @filter leaves out, as an SQL array, or NULL. A change of model makes
 * one for every link, and feeds make some for every item, which only a @live listener wants: an open inbox
 * follows them. */
const char *ls_event_filter_hidden_types(const LsEventFilter *filter, bool live);

/* The last to occur first. */
json_t *ls_events_list(LsDb *db, const LsEventFilter *filter, const LsPaging *paging, GError **error);

/* Fails with LS_ERROR_NOT_FOUND if there is no such event. */
json_t *ls_events_get(LsDb *db, const char *id, GError **error);

/* How many events of a correlation have no cause; 0 on failure. */
gint64 ls_events_count_roots(LsDb *db, const char *correlation_id);

/* The event in a row that begins with raw, lane, received_at, stream_seq and position. */
json_t *ls_events_row_json(const PGresult *rows, int row, bool brief);

/* Gives each of the array @events the "title" that its subject has now, or null. */
bool ls_events_name(LsDb *db, json_t *events, GError **error);

json_t *ls_dead_letters_list(LsDb *db, const LsPaging *paging, GError **error);

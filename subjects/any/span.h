/* Spans of time that were forgotten. The tombstone of one is a subject.forgotten that is about a subject of
 * its own, and names in its payload what it erases. So a release that knows no spans erases nothing. */
#pragma once

#include "common/db.h"
#include "common/event.h"

#define LS_SPAN_SUBJECT "span"

/* What occurred from .since until before .until. */
typedef struct {
    const char *subject;
    const char *subject_id; /* NULL for all the subjects of that kind */
    gint64 since;
    gint64 until;
} LsSpan;

/* False unless @event is the tombstone of a span. @span points into it. */
bool ls_span_of(const LsEvent *event, LsSpan *span);

/* For each of @events, when a span that it lies in was last forgotten, or LS_TIME_NONE. */
gint64 *ls_spans_forgotten_at(LsDb *db, const GPtrArray *events, GError **error);

/* For what was polled: takes out of @events those that would bring back a forgotten span. */
bool ls_spans_drop_forgotten(LsDb *db, GPtrArray *events, GError **error);

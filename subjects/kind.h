/* A kind of subject: its events, and the state that is made of them.
 *
 * A kind with a .fold has state that is made anew from a subject's whole history. The subjects of any other,
 * such as sensors and those that nobody declared, have histories without end, and each event is applied on
 * its own. */
#pragma once

#include "common/db.h"
#include "common/event.h"
#include "common/rows.h"

typedef struct LsProjection LsProjection;
typedef struct LsSearchable LsSearchable;
typedef struct LsTagRenames LsTagRenames;

#define LS_EVENT_TYPES(...) ((const LsEventType *const[]){ __VA_ARGS__, NULL })
#define LS_TABLES(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
    const char *subject;
    const LsEventType *const *event_types;

    /* The rest is optional. */

    bool (*check_id)(const char *field, const char *subject_id, GError **error);

    /* @events are in fold order, and at least one. The state may point into them. @renames may be NULL. */
    void *(*fold)(const GPtrArray *events, const LsTagRenames *renames);
    void (*free)(void *state);
    /* Adds the state's rows to .tables, each of which has a column subject_id. */
    void (*project)(const void *state, LsProjection *projection);
    const char *const *tables;
    /* Whether tasks are done for it. Without this they always are. */
    bool (*is_active)(const void *state);

    /* What a search calls its subjects, and what it sees of one; that is NULL for one that is not to be
     * found. */
    const char *found_as;
    LsSearchable *(*searchable)(const void *state);
    /* For a series whose last event does not say enough: a statement that selects raw, lane and received_at
     * of the events that stand for the subjects $1. The state of each is then a GPtrArray of those. */
    const char *found_by;

    /* A table with a row for each subject_id and occurred_at. Of several events for one instant, the last to
     * be received counts, so it also has received_at and event_id. */
    const char *series;
    /* A further column of its key, if a subject may have several rows for one instant. */
    const char *series_part;
    const char *(*part_of)(const LsEvent *event);
    /* Adds the other columns to the row of an event of .event_types. */
    void (*measure)(const LsEvent *event, LsRow row);

    /* For bookkeeping that is no fold, in the materializer's transaction. They see the events of all kinds:
     * those that are new to the ledger; and, on forgetting, the folded subjects' events and the others' ids.
     */
    bool (*after_storing)(LsDb *db, const GPtrArray *events, GError **error);
    bool (*after_erasing)(LsDb *db, const GPtrArray *events, const GPtrArray *subject_ids, GError **error);

    /* Those of its events whose files the subject shows, in a new array that borrows them. Otherwise all. */
    GPtrArray *(*heeded)(const void *state);
} LsKind;

/* Ended by NULL. */
extern const LsKind *const ls_kinds[];

/* The event types of them all. */
GPtrArray *ls_declared_types(void);

/* NULL if nobody declared it. */
const LsKind *ls_kind_find(const char *subject);

bool ls_subject_is_folded(const char *subject);

/* A subject that is not folded has a history without end, so search sees it as its last event has it. That
 * event is the state that its kind's .searchable is given, unless the kind has a .found_by. */
#pragma once

#include "common/ledger.h"
#include "subjects/kind.h"

static inline GHashTable *ls_latest_events(LsDb *db, const LsKind *kind, const GPtrArray *subject_ids,
                                           GError **error)
{
    if (kind->found_by) {
        g_autofree char *ids = ls_db_list(subject_ids);
        return ls_ledger_select(db, kind->found_by, LS_PARAMS(ids), error);
    }
    return ls_ledger_latest(db, subject_ids, kind->subject, kind->event_types, error);
}

/* The state of a subject of any kind. It sorts @history, and may point into it. */
static inline void *ls_kind_state(const LsKind *kind, GPtrArray *history, const LsTagRenames *renames)
{
    ls_events_sort(history);
    return kind->fold ? kind->fold(history, renames) : kind->found_by ? history : history->pdata[0];
}

static inline void ls_kind_free_state(const LsKind *kind, void *state)
{
    if (kind->fold)
        kind->free(state);
}

/* Cancelling and undoing. A link's state is a fold of its own events, so each link is told. */
#include "import/withdraw.h"

#include "common/error.h"
#include "import/listens.h"
#include "import/log.h"
#include "import/searches.h"
#include "subjects/annotation/events.h"
#include "subjects/import/events.h"
#include "subjects/link/events.h"

#define STOP_LIMIT (10 * G_TIME_SPAN_SECOND)
#define POLL_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    const LsEventType *of_import;
    const LsEventType *of_link;
    const char *selection;
} Withdrawal;

/* The notice follows the import's events down the bulk lane, so once it is in the ledger they are too. An
 * import that is still running sees it and finishes; one whose server died never will. */
static bool stop_import(LsDb *db, LsOutbox *outbox, const char *import_id, const LsEventType *notice,
                        GError **error)
{
    if (!ls_import_log_add(outbox, notice, import_id, NULL, error) || !ls_outbox_send(outbox, error))
        return false;
    if (!ls_outbox_confirm(outbox))
        return ls_fail(error, LS_ERROR_TRANSIENT, "the database has not caught up with the import yet");
    for (gint64 deadline = g_get_monotonic_time() + STOP_LIMIT;; g_usleep(POLL_PAUSE)) {
        g_autoptr(json_t) logged = ls_import_log_find(db, import_id, error);
        if (!logged || ls_json_text(logged, "finished_at") || g_get_monotonic_time() > deadline)
            return logged != NULL;
    }
}

static LsEvent *make_event(const LsOutbox *outbox, const LsEventType *type, const char *import_id,
                           const PGresult *rows, int row, GError **error)
{
    bool is_annotation = ls_db_bool(rows, row, 1);
    LsDraft draft =
        ls_outbox_draft(outbox, is_annotation ? &ls_annotation_removed : type, ls_db_text(rows, row, 0));
    Ls__ImportWithdrawn withdrawn = LS__IMPORT_WITHDRAWN__INIT;
    withdrawn.import_id = (char *)import_id;
    withdrawn.annotated = ls_db_bool(rows, row, 2);
    return ls_event_new(&draft, is_annotation ? NULL : &withdrawn.base, error);
}

/* Only the fold knows which links stay, so they are counted afterwards. */
static bool count_removed(LsDb *db, const GPtrArray *links, json_t *answer, GError **error)
{
    g_autofree char *ids = ls_db_list(links);
    g_autoptr(PGresult) rows = ls_db_run(db, "import/sql/count-gone", LS_PARAMS(ids), error);
    return rows && json_object_update_new(answer, ls_db_row_json(rows, 0)) == 0;
}

static json_t *withdraw(LsDb *db, LsOutbox *outbox, const char *id, Withdrawal how, GError **error)
{
    g_autoptr(json_t) logged = ls_import_log_find(db, id, error);
    const char *import_id = ls_json_text(logged, "correlation_id");
    if (!logged || !stop_import(db, outbox, import_id, how.of_import, error))
        return NULL;
    if (how.of_import == &ls_import_undone &&
        g_strcmp0(ls_json_text(logged, "format"), LS_LISTENS_FORMAT) == 0)
        return ls_listens_withdraw(db, outbox, import_id, error);
    g_autoptr(PGresult) rows = ls_db_run(db, how.selection, LS_PARAMS(import_id), error);
    if (!rows)
        return NULL;

    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (int row = 0; row < PQntuples(rows); row++) {
        if (!ls_db_bool(rows, row, 1))
            g_ptr_array_add(links, (char *)ls_db_text(rows, row, 0));
        bool ends_batch = (row + 1) % LS_OUTBOX_BATCH == 0 || row + 1 == PQntuples(rows);
        if (!ls_outbox_add(outbox, make_event(outbox, how.of_link, import_id, rows, row, error)) ||
            (ends_batch && !ls_outbox_send(outbox, error)))
            return NULL;
    }
    int searches =
        how.of_import == &ls_import_undone ? ls_import_undo_searches(db, outbox, import_id, error) : 0;
    if (searches < 0)
        return NULL;
    g_autoptr(json_t) answer = json_pack("{s:i, s:i, s:o*}", "links", (int)links->len, "annotations",
                                         PQntuples(rows) - (int)links->len, "searches",
                                         searches > 0 ? json_integer(searches) : NULL);
    if (ls_outbox_confirm(outbox) && how.of_link == &ls_link_import_undone &&
        !count_removed(db, links, answer, error))
        return NULL;
    return g_steal_pointer(&answer);
}

json_t *ls_import_cancel(LsDb *db, LsOutbox *outbox, const char *id, GError **error)
{
    const Withdrawal how = { &ls_import_cancelled, &ls_link_import_cancelled,
                             "import/sql/select-for-cancel" };
    return withdraw(db, outbox, id, how, error);
}

json_t *ls_import_undo(LsDb *db, LsOutbox *outbox, const char *id, GError **error)
{
    const Withdrawal how = { &ls_import_undone, &ls_link_import_undone, "import/sql/select-for-undo" };
    return withdraw(db, outbox, id, how, error);
}

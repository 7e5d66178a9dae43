#include "commands/undo.h"

#include "commands/outbox.h"
#include "common/error.h"
#include "subjects/any/events.h"
#include "subjects/tags/events.h"

enum {
    SUBJECT,
    SUBJECT_ID,
    RENAME_ID,
    IS_BULK,
    IS_UNDONE
};

static PGresult *find_change(LsDb *db, const char *change_id, GError **error)
{
    const char *id = ls_uuid_parse(change_id, NULL) ? change_id : NULL;
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/find-change", LS_PARAMS(id), error);
    if (rows && PQntuples(rows) == 0) {
        ls_fail(error, LS_ERROR_NOT_FOUND,
                "the log has no such change to links, annotations or tags, or not yet");
        return NULL;
    }
    return g_steal_pointer(&rows);
}

static LsEvent *make_undoing(LsDraft draft, const char *subject, const char *change_id, GError **error)
{
    Ls__ChangeUndone undone = LS__CHANGE_UNDONE__INIT;
    undone.change_id = (char *)change_id;
    draft.subject = subject;
    return ls_event_new(&draft, &undone.base, error);
}

/* A notice follows the change's events down the bulk lane, so once it is in the ledger they are too. */
static bool await_whole_change(const LsWriteOrigin *origin, LsDb *db, const char *change_id, GError **error)
{
    g_autoptr(LsOutbox) outbox = ls_outbox_new(origin->service, db, origin->caller);
    g_autofree char *subject_id = g_strconcat("change:", change_id, NULL);
    LsDraft draft = ls_outbox_draft(outbox, &ls_change_undone, subject_id);
    return ls_outbox_add(outbox, make_undoing(draft, "change", change_id, error)) &&
           ls_outbox_send(outbox, error) &&
           (ls_outbox_confirm(outbox) ||
            ls_fail(error, LS_ERROR_TRANSIENT, "the database has not caught up with the change yet"));
}

static LsEvent *undo_row(LsWrite *write, const char *change_id, const PGresult *rows, int row, GError **error)
{
    Ls__TagRenameUndone undone = LS__TAG_RENAME_UNDONE__INIT;
    undone.rename_id = (char *)ls_db_text(rows, row, RENAME_ID);
    LsDraft draft = ls_write_draft(write, undone.rename_id ? &ls_tag_rename_undone : &ls_change_undone,
                                   ls_db_text(rows, row, SUBJECT_ID));
    return undone.rename_id ? ls_event_new(&draft, &undone.base, error)
                            : make_undoing(draft, ls_db_text(rows, row, SUBJECT), change_id, error);
}

bool ls_command_undo_change(LsWrite *write, LsDb *db, const char *change_id, GError **error)
{
    g_autoptr(PGresult) rows = find_change(db, change_id, error);
    if (rows && ls_db_bool(rows, 0, IS_BULK)) {
        PQclear(rows);
        rows = await_whole_change(ls_write_origin(write), db, change_id, error)
                   ? find_change(db, change_id, error)
                   : NULL;
    }
    if (!rows)
        return false;
    ls_write_expect(write, (size_t)PQntuples(rows));
    for (int row = 0; row < PQntuples(rows); row++)
        if (!ls_db_bool(rows, row, IS_UNDONE) &&
            (!ls_write_add(write, undo_row(write, change_id, rows, row, error)) ||
             !ls_write_drain(write, db, error)))
            return false;
    return ls_write_set_receipt(write, json_pack("{s:i}", "subjects", PQntuples(rows)));
}

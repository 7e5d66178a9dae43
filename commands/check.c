#include "commands/check.h"

#include "commands/asked.h"
#include "commands/selection.h"
#include "common/error.h"
#include "query/checks.h"
#include "subjects/check/check.h"

static char **select_links(LsDb *db, const json_t *asked, GError **error)
{
    g_autoptr(GPtrArray) entries = ls_selection_find(db, asked, error);
    g_auto(GStrv) links = entries ? ls_entries_members(db, entries, error) : NULL;
    if (!links || g_strv_length(links) <= LS_CHECK_MAX_NAMED)
        return g_steal_pointer(&links);
    ls_fail(error, LS_ERROR_INVALID, "q: finds more than %d links; check the whole library instead",
            LS_CHECK_MAX_NAMED);
    return NULL;
}

static bool set_receipt(LsWrite *write, const char *subject_id, gint64 links)
{
    return ls_write_set_receipt(
        write, json_pack("{s:s, s:I}", "subject_id", subject_id, "links", (json_int_t)links));
}

/* @named is NULL for all. */
static bool request(LsWrite *write, LsDb *db, char **named, GError **error)
{
    Ls__CheckRequested requested = LS__CHECK_REQUESTED__INIT;
    requested.all = !named;
    requested.subject_ids = named;
    requested.n_subject_ids = named ? g_strv_length(named) : 0;
    g_autofree char *ids = named ? ls_db_array((const char *const *)named, requested.n_subject_ids) : NULL;
    g_autoptr(PGresult) count = ls_db_run(db, "commands/sql/count-checkable", LS_PARAMS(ids), error);
    if (!count)
        return false;
    requested.links = (guint32)ls_db_int(count, 0, 0);

    ls_write_use_bulk_lane(write);
    LsDraft draft = ls_write_draft(write, &ls_check_requested, NULL);
    g_autofree char *subject_id = g_strconcat(LS_CHECK_PREFIX, draft.id, NULL);
    draft.subject_id = subject_id;
    return ls_write_add(write, ls_event_new(&draft, &requested.base, error)) &&
           set_receipt(write, subject_id, requested.links);
}

bool ls_command_check(LsWrite *write, LsDb *db, const json_t *asked, GError **error)
{
    static const char *const keys[] = { "q", "within", "tags", "except", "subject_ids", NULL };
    if (!ls_asked_check_keys(asked, keys, error))
        return false;
    if (json_object_size(asked) > 0) {
        g_auto(GStrv) named = select_links(db, asked, error);
        return named && request(write, db, named, error);
    }
    g_autoptr(json_t) checks = ls_checks_list(db, error);
    const json_t *first = json_array_get(json_object_get(checks, "items"), 0);
    if (ls_json_flag(first, "whole") && !ls_json_text(first, "finished_at"))
        return set_receipt(write, ls_json_text(first, "subject_id"), ls_json_int(first, "links"));
    return checks && request(write, db, NULL, error);
}

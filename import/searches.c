#include "import/searches.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/searches/searches.h"
#include "subjects/import/events.h"
#include "subjects/saved-search/events.h"

/* Leaves room for a number. */
#define NAME_BYTES (LS_SEARCH_NAME_MAX_BYTES - 8)

/* The same list is the same search in a later export, whatever it has been renamed to on either side. */
static char *subject_id_of(const char *list_id)
{
    return list_id ? g_strconcat(LS_SAVED_SEARCH_PREFIX,
                                 ls_uuid_derive("imported search", list_id, NULL).text, NULL)
                   : NULL;
}

static char **find_deleted(LsDb *db, const json_t *found, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(found); i++)
        g_ptr_array_add(ids, subject_id_of(ls_json_text(json_array_get(found, i), "id")));
    g_autofree char *list = ls_db_list(ids);
    g_autoptr(PGresult) row = ls_db_run(db, "import/sql/find-deleted-searches", LS_PARAMS(list), error);
    return row ? ls_db_strings(row, 0, 0) : NULL;
}

/* A name that nothing answers to, or NULL if this very search is there under it. */
static char *choose_name(const json_t *searches, const json_t *list)
{
    g_autofree char *wanted = g_strstrip(ls_text_printable(ls_json_text(list, "name")));
    wanted[ls_text_fit(wanted, NAME_BYTES)] = '\0';
    g_autofree char *slug = ls_search_slug(wanted);
    for (int number = 1;; number++) {
        g_autofree char *name =
            number == 1 && *slug ? g_strdup(wanted) : g_strdup_printf("%s (%d)", wanted, number);
        const json_t *holder = ls_searches_by_name(searches, name);
        if (!holder)
            return g_steal_pointer(&name);
        if (g_str_equal(ls_json_text(holder, "q"), ls_json_text(list, "q")))
            return NULL;
    }
}

static bool check(const json_t *searches, const json_t *list, const LsImportOptions *options, GError **error)
{
    if (ls_json_flag(list, "names_lists") && !options->folders)
        return ls_fail(error, LS_ERROR_INVALID, "it names a list, and lists were not imported");
    if (json_array_size(searches) >= LS_MAX_SEARCHES)
        return ls_fail(error, LS_ERROR_INVALID, "there can be only %d saved searches", LS_MAX_SEARCHES);
    g_autoptr(LsTerm) term = ls_term_parse(ls_json_text(list, "q"), error);
    return term != NULL;
}

static gint64 next_order(const json_t *searches)
{
    gint64 next = 0;
    for (size_t i = 0; i < json_array_size(searches); i++)
        next = MAX(next, ls_json_int(json_array_get(searches, i), "order") + 1);
    return MIN(next, G_MAXINT32);
}

/* Adds the search to @searches too, so that the next one keeps clear of it. */
static LsEvent *define(json_t *searches, const json_t *list, const char *subject_id, const char *name,
                       const LsOutbox *outbox, GError **error)
{
    g_autofree char *parent_id = subject_id_of(ls_json_text(list, "parent"));
    g_autofree char *slug = ls_search_slug(name);
    const char *q = ls_json_text(list, "q");
    json_int_t order = next_order(searches);
    json_array_append_new(searches, json_pack("{s:s, s:s, s:s, s:I}", "subject_id", subject_id, "slug", slug,
                                              "q", q, "order", order));
    g_autoptr(json_t) payload =
        json_pack("{s:s, s:s, s:s*, s:I}", "name", name, "q", q, "parent_id", parent_id, "position", order);
    LsDraft draft = ls_outbox_draft(outbox, &ls_saved_search_defined, subject_id);
    draft.source = LS_IMPORT_SOURCE;
    return ls_event_from_payload(&draft, payload, error);
}

GPtrArray *ls_import_plan_searches(LsDb *db, const json_t *found, const LsImportOptions *options,
                                   const LsOutbox *outbox, LsImportReport *report, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(db, error);
    g_auto(GStrv) deleted = searches ? find_deleted(db, found, error) : NULL;
    if (!deleted)
        return NULL;
    GPtrArray *events = ls_events_new();
    size_t i;
    const json_t *list;
    json_array_foreach (found, i, list) {
        g_autofree char *subject_id = subject_id_of(ls_json_text(list, "id"));
        if (ls_searches_by_id(searches, subject_id) ||
            g_strv_contains((const char *const *)deleted, subject_id))
            continue;
        g_autoptr(GError) problem = NULL;
        g_autofree char *name = check(searches, list, options, &problem) ? choose_name(searches, list) : NULL;
        LsEvent *event = name ? define(searches, list, subject_id, name, outbox, &problem) : NULL;
        if (event) {
            g_ptr_array_add(events, event);
            json_array_append_new(report->searches, json_string(name));
        } else if (problem) {
            g_autofree char *line = g_strdup_printf("%s (%s)", ls_json_text(list, "name"), problem->message);
            ls_import_report_leave_out(report, "smart_lists", line);
        }
    }
    return events;
}

int ls_import_undo_searches(LsDb *db, LsOutbox *outbox, const char *import_id, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(db, error);
    g_autoptr(json_t) uses = searches ? ls_searches_load_uses(db, error) : NULL;
    if (!uses)
        return -1;
    int count = 0;
    size_t i;
    const json_t *search;
    json_array_foreach (searches, i, search) {
        if (g_strcmp0(ls_json_text(search, "import_id"), import_id) != 0)
            continue;
        g_autoptr(json_t) others = json_copy(searches);
        json_array_remove(others, i);
        if (!ls_searches_check_change(searches, others, uses, NULL))
            continue;
        g_autoptr(json_t) payload =
            json_pack("{s:s, s:s}", "name", ls_json_text(search, "name"), "import_id", import_id);
        LsDraft draft = ls_outbox_draft(outbox, &ls_saved_search_deleted, ls_json_text(search, "subject_id"));
        if (!ls_outbox_add(outbox, ls_event_from_payload(&draft, payload, error)))
            return -1;
        count++;
    }
    return count == 0 || ls_outbox_send(outbox, error) ? count : -1;
}

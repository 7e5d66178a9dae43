/* What undoing a change, or cancelling or undoing an import, does to one link. */
#include "common/text.h"
#include "subjects/any/undo.h"
#include "subjects/import/events.h"
#include "subjects/link/findings.h"
#include "subjects/link/internal.h"
#include "subjects/link/ruled.h"

static const Ls__ImportWithdrawn *withdrawal(const LsEvent *event)
{
    return (const Ls__ImportWithdrawn *)event->message;
}

void ls_link_cancel_import(LsLink *link, const LsEvent *event)
{
    const char *import_id = withdrawal(event)->import_id;
    for (LsWork *work = link->work; work < link->work + LS_LINK_WORKS; work++)
        if (work->cause && g_str_equal(work->cause->correlation_id, import_id))
            *work = (LsWork){ 0 };
}

static bool is_imported(const LsEvent *event)
{
    return g_str_equal(event->source, LS_IMPORT_SOURCE);
}

/* The ids of the imports that were undone, but for those whose save a standing import has matched. */
static GHashTable *find_undone_imports(const GPtrArray *events)
{
    GHashTable *imports = NULL;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type != &ls_link_import_undone)
            continue;
        imports = imports ? imports : g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(imports, withdrawal(event)->import_id);
    }
    g_autoptr(GPtrArray) matched = imports ? g_ptr_array_new() : NULL;
    for (guint i = 0; imports && i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type == &ls_import_matched && !g_hash_table_contains(imports, event->correlation_id))
            g_ptr_array_add(matched, LS_PAYLOAD(ImportMatched, event)->import_id);
    }
    for (guint i = 0; imports && i < matched->len; i++)
        g_hash_table_remove(imports, matched->pdata[i]);
    return imports;
}

/* An export of ours leaves its page out for a link that has one, so that one has to stay for it. */
static bool is_page_relied_on(const GPtrArray *events, GHashTable *imports)
{
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (ls_is_save(event) && is_imported(event) &&
            !g_hash_table_contains(imports, event->correlation_id) &&
            g_str_equal(ls_save_of(event).source_context, LS_OWN_EXPORT_FORMAT))
            return true;
    }
    return false;
}

/* What an import wrote goes, with what agents made of that. A page that was really fetched stays: it may be
 * the last copy, and a later save would want it. */
GHashTable *ls_link_find_undone(const GPtrArray *events)
{
    g_autoptr(GHashTable) imports = find_undone_imports(events);
    g_autoptr(GHashTable) changes = ls_undone_changes(events);
    if (!imports && !changes)
        return NULL;
    imports = imports ? imports : g_hash_table_new(g_str_hash, g_str_equal);
    bool findings_stay = is_page_relied_on(events, imports);
    GHashTable *undone = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        const LsEventType *type = event->type;
        bool is_finding = type == &ls_content_fetched || type == &ls_enrichment_completed;
        bool goes =
            is_imported(event)
                ? g_hash_table_contains(imports, event->correlation_id) && !(is_finding && findings_stay)
                : type != &ls_content_fetched && g_hash_table_contains(undone, event->causation_id);
        /* Findings stay with the page that they are of, since nothing would have their agent look again. */
        if (goes || (type != &ls_findings_reported && ls_is_undone(changes, event)))
            g_hash_table_add(undone, (char *)event->id);
    }
    return undone;
}

static bool is_users_mark(const LsEvent *event)
{
    const LsEventType *type = event->type;
    return (type == &ls_link_edited && !ls_is_rule_edit(event)) || type == &ls_link_trashed ||
           type == &ls_link_restored || type == &ls_link_split ||
           (type == &ls_link_import_undone && withdrawal(event)->annotated);
}

/* A link that only an undone import saved stays, with no more than its name and date, if the user has
 * worked on it. */
void ls_link_keep_if_marked(LsLink *link, GHashTable *undone)
{
    const LsEvent *saved = NULL;
    bool marked = false;
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        if (!saved && ls_is_save(event))
            saved = event;
        marked |= is_users_mark(event) && !g_hash_table_contains(undone, event->id);
    }
    if (!saved || !marked)
        return;
    ls_link_begin(link, saved);
    link->saved_at = ls_event_time(saved);
    link->modified_at = MAX(link->modified_at, saved->received_at);
    link->title = ls_text_or(link->title, ls_save_of(saved).title);
}

GArray *ls_link_former_dates(const LsLink *link)
{
    g_autoptr(GHashTable) undone = ls_link_find_undone(link->events);
    if (!undone)
        return NULL;
    GArray *dates = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        gint64 date = ls_event_time(event);
        if (ls_is_save(event) && (!link->url || date != link->saved_at) &&
            g_hash_table_add(seen, g_memdup2(&date, sizeof date)))
            g_array_append_val(dates, date);
    }
    return dates;
}

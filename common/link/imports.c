/* What undoing a change, or cancelling or undoing an import, does to one link. */
#include "common/link/internal.h"
#include "common/text.h"
#include "common/undo.h"

static const Ls__ImportWithdrawn *withdrawal(const LsEvent *event)
{
    return (const Ls__ImportWithdrawn *)event->message;
}

void ls_link_cancel_import(LsLink *link, const LsEvent *event)
{
    const char *import_id = withdrawal(event)->import_id;
    for (LsWork *work = link->work; work < link->work + LS_TASKS; work++)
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
        if (event->type->kind != LS_LINK_IMPORT_UNDONE)
            continue;
        imports = imports ? imports : g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(imports, withdrawal(event)->import_id);
    }
    g_autoptr(GPtrArray) matched = imports ? g_ptr_array_new() : NULL;
    for (guint i = 0; imports && i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_IMPORT_MATCHED && !g_hash_table_contains(imports, event->correlation_id))
            g_ptr_array_add(matched, event->import_matched->import_id);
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
        if (event->type->kind == LS_LINK_ADDED && is_imported(event) &&
            !g_hash_table_contains(imports, event->correlation_id) &&
            g_str_equal(event->link_added->source_context, LS_OWN_EXPORT_FORMAT))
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
        LsEventKind kind = event->type->kind;
        bool is_finding = kind == LS_CONTENT_FETCHED || kind == LS_ENRICHMENT_COMPLETED;
        bool goes =
            is_imported(event)
                ? g_hash_table_contains(imports, event->correlation_id) && !(is_finding && findings_stay)
                : kind != LS_CONTENT_FETCHED && g_hash_table_contains(undone, event->causation_id);
        if (goes || ls_is_undone(changes, event))
            g_hash_table_add(undone, (char *)event->id);
    }
    return undone;
}

static bool is_users_mark(const LsEvent *event)
{
    LsEventKind kind = event->type->kind;
    return kind == LS_LINK_EDITED || kind == LS_LINK_TRASHED || kind == LS_LINK_RESTORED ||
           kind == LS_LINK_SPLIT || (kind == LS_LINK_IMPORT_UNDONE && withdrawal(event)->annotated);
}

/* A link that only an undone import saved stays, with no more than its name and date, if the user has
 * worked on it. */
void ls_link_keep_if_marked(LsLink *link, GHashTable *undone)
{
    const LsEvent *saved = NULL;
    bool marked = false;
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        if (!saved && event->type->kind == LS_LINK_ADDED)
            saved = event;
        marked |= is_users_mark(event) && !g_hash_table_contains(undone, event->id);
    }
    if (!saved || !marked)
        return;
    link->url = saved->link_added->url;
    link->saved_at = ls_event_time(saved);
    link->modified_at = MAX(link->modified_at, saved->received_at);
    link->title = ls_text_or(link->title, saved->link_added->title);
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
        if (event->type->kind == LS_LINK_ADDED && (!link->url || date != link->saved_at) &&
            g_hash_table_add(seen, g_memdup2(&date, sizeof date)))
            g_array_append_val(dates, date);
    }
    return dates;
}

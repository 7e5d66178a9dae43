/* What cancelling or undoing an import does to one link. */
#include "common/link/internal.h"
#include "common/text.h"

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

/* A set that starts with the ids of the imports that were undone, or NULL if none was. */
GHashTable *ls_link_find_undone(const GPtrArray *events)
{
    GHashTable *undone = NULL;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind != LS_LINK_IMPORT_UNDONE)
            continue;
        undone = undone ? undone : g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(undone, withdrawal(event)->import_id);
    }
    return undone;
}

/* What the import wrote goes, with what agents made of that, and joins @undone. A page that was really
 * fetched stays: it may be the last copy, and a later save would want it. */
bool ls_link_take_back(GHashTable *undone, const LsEvent *event)
{
    bool goes =
        g_str_equal(event->source, LS_IMPORT_SOURCE)
            ? g_hash_table_contains(undone, event->correlation_id)
            : event->type->kind != LS_CONTENT_FETCHED && g_hash_table_contains(undone, event->causation_id);
    if (goes)
        g_hash_table_add(undone, (char *)event->id);
    return goes;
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
    link->saved_at = saved->occurred_at;
    link->modified_at = MAX(link->modified_at, saved->received_at);
    link->title = ls_text_or(link->title, saved->link_added->title);
}

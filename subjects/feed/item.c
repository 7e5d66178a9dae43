/* An item of a feed. It is no link until it is saved, so nothing fetches, tags or indexes it. */
#include "subjects/any/undo.h"
#include "subjects/feed/events.h"
#include "subjects/projection.h"

typedef struct {
    const LsEvent *found;
    const char *state;
} Item;

static const char *state_after(const LsEvent *event)
{
    return event->type == &ls_feed_item_saved       ? LS_ITEM_SAVED
           : event->type == &ls_feed_item_dismissed ? LS_ITEM_DISMISSED
           : event->type == &ls_feed_item_restored  ? LS_ITEM_WAITING
                                                    : NULL;
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    Item *item = g_new0(Item, 1);
    g_autoptr(GHashTable) undone = ls_undone_changes(events);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->save_only || ls_is_undone(undone, event))
            continue;
        if (event->type == &ls_feed_item_found && !item->found)
            item->found = event;
        else if (state_after(event))
            item->state = state_after(event);
    }
    if (item->found && !item->state)
        item->state = LS_PAYLOAD(FeedItemFound, item->found)->state;
    return item;
}

static void project(const void *state, LsProjection *projection)
{
    const Item *item = state;
    if (!item->found)
        return;
    const Ls__FeedItemFound *found = LS_PAYLOAD(FeedItemFound, item->found);
    gint64 found_at = item->found->received_at;
    gint64 published = found->published ? ls_timestamp_to_time(found->published) : LS_TIME_NONE;
    bool to_save = g_str_equal(item->state, LS_ITEM_SAVING);
    projection->display_name = item->found->type->describe(item->found);
    LsRow row = ls_projection_row(projection, "feed_items");
    ls_row_text(row, "feed_id", found->feed_id);
    ls_row_texts(row, "keys", (const char *const *)found->keys, found->n_keys);
    ls_row_text(row, "url", found->url);
    ls_row_text(row, "link_id", found->link_id);
    ls_row_text(row, "title", found->title);
    ls_row_text(row, "summary", found->summary);
    ls_row_text(row, "author", found->author);
    ls_row_time(row, "published", published);
    ls_row_uuid(row, "found_id", item->found->id);
    ls_row_time(row, "found_at", found_at);
    ls_row_time(row, "dated_at", found->published ? MIN(published, found_at) : found_at);
    ls_row_text(row, "state", to_save ? LS_ITEM_SAVED : item->state);
    ls_row_bool(row, "to_save", to_save);
    ls_row_texts(row, "tags", (const char *const *)found->tags, found->n_tags);
}

static bool check_id(const char *field, const char *subject_id, GError **error)
{
    return ls_check_feed_key(field, LS_FEED_ITEM_PREFIX, subject_id, error);
}

const LsKind ls_feed_item_kind = {
    .subject = LS_FEED_ITEM,
    .event_types = LS_EVENT_TYPES(&ls_feed_item_found, &ls_feed_item_saved, &ls_feed_item_dismissed,
                                  &ls_feed_item_restored),
    .check_id = check_id,
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("feed_items"),
};

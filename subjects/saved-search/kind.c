#include "common/event-json.h"
#include "common/text.h"
#include "subjects/import/events.h"
#include "subjects/projection.h"
#include "subjects/saved-search/events.h"

typedef struct {
    const LsEvent *definition; /* NULL once it is deleted */
    json_t *former_slugs;
    const char *parent_id;
    int position;
    const char *feed_sha256;
    const char *import_id;
    gint64 created_at;
} Search;

static void define(Search *search, const LsEvent *event)
{
    const Ls__SavedSearchDefined *defined = LS_PAYLOAD(SavedSearchDefined, event);
    if (search->definition) {
        g_autofree char *former = ls_search_slug(LS_PAYLOAD(SavedSearchDefined, search->definition)->name);
        g_autofree char *slug = ls_search_slug(defined->name);
        json_object_set_new(search->former_slugs, former, json_integer(event->received_at));
        json_object_del(search->former_slugs, slug);
    } else {
        search->created_at = ls_event_time(event);
    }
    search->definition = event;
    search->parent_id = defined->parent_id;
    search->position = defined->position;
    search->import_id = g_str_equal(event->source, LS_IMPORT_SOURCE) ? event->correlation_id : NULL;
}

static void apply(Search *search, const LsEvent *event)
{
    if (event->type == &ls_saved_search_defined) {
        define(search, event);
    } else if (event->type == &ls_saved_search_deleted) {
        json_object_clear(search->former_slugs);
        *search = (Search){ .former_slugs = search->former_slugs };
    } else if (search->definition && event->type == &ls_saved_search_moved) {
        search->parent_id = LS_PAYLOAD(SavedSearchMoved, event)->parent_id;
        search->position = LS_PAYLOAD(SavedSearchMoved, event)->position;
    } else if (search->definition && event->type == &ls_saved_search_keyed) {
        search->feed_sha256 = LS_PAYLOAD(SavedSearchKeyed, event)->key_sha256;
        search->import_id = NULL;
    }
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    Search *search = g_new0(Search, 1);
    search->former_slugs = json_object();
    /* Before these types were declared, a token that may only save could post them as its own. */
    for (guint i = 0; i < events->len; i++)
        if (!((const LsEvent *)events->pdata[i])->save_only)
            apply(search, events->pdata[i]);
    return search;
}

static void free_search(void *state)
{
    json_decref(((Search *)state)->former_slugs);
    g_free(state);
}

static void project(const void *state, LsProjection *projection)
{
    const Search *search = state;
    if (!search->definition)
        return;
    const Ls__SavedSearchDefined *defined = LS_PAYLOAD(SavedSearchDefined, search->definition);
    g_autoptr(json_t) payload = ls_event_payload_json(search->definition);
    projection->display_name = g_strdup(defined->name);
    LsRow row = ls_projection_row(projection, "saved_searches");
    ls_row_text(row, "name", defined->name);
    ls_row_text(row, "q", defined->q);
    ls_row_jsonb(row, "former_slugs", search->former_slugs);
    ls_row_text(row, "parent_id", ls_text_or(search->parent_id, NULL));
    ls_row_int(row, "position", search->position);
    ls_row_jsonb(row, "bundle", json_object_get(payload, "bundle"));
    ls_row_text(row, "feed_sha256", ls_text_or(search->feed_sha256, NULL));
    ls_row_text(row, "import_id", search->import_id);
    ls_row_time(row, "created_at", search->created_at);
    ls_row_time(row, "modified_at", ls_event_time(search->definition));
}

const LsKind ls_saved_search_kind = {
    .subject = LS_SAVED_SEARCH,
    .event_types = LS_EVENT_TYPES(&ls_saved_search_defined, &ls_saved_search_moved, &ls_saved_search_keyed,
                                  &ls_saved_search_deleted),
    .fold = fold,
    .free = free_search,
    .project = project,
    .tables = LS_TABLES("saved_searches"),
};

#include "query/feeds/items.h"

#include "common/event-checks.h"
#include "query/feeds/feeds.h"
#include "query/nearness/inbox.h"
#include "subjects/feed/events.h"

static bool check_filter(LsDb *db, const LsItemFilter *filter, GError **error)
{
    static const char *const states[] = {
        LS_ITEM_WAITING, LS_ITEM_SAVED, LS_ITEM_DISMISSED, LS_ITEM_EARLIER, "all", NULL,
    };
    static const char *const orders[] = { "newest", "nearest", NULL };
    if (!ls_check_choice("state", filter->state, states, error) ||
        (filter->order && !ls_check_choice("order", filter->order, orders, error)))
        return false;
    g_autoptr(json_t) feed = filter->feed_id ? ls_feeds_get(db, filter->feed_id, false, error) : NULL;
    return feed || !filter->feed_id;
}

static json_t *list_newest(LsDb *db, LsParams which, const LsPaging *paging, GError **error)
{
    json_t *page = ls_page_query(db, "query/feeds/sql/list-items", which, paging, error);
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(page, "items"), i, item)
        json_object_del(item, "key");
    return page;
}

json_t *ls_feed_items_list(LsDb *db, const LsItemFilter *filter, const LsPaging *paging, GError **error)
{
    if (!check_filter(db, filter, error))
        return NULL;
    LsParams which = LS_PARAMS(filter->feed_id, g_str_equal(filter->state, "all") ? NULL : filter->state);
    /* Counted first, so that "as_of" covers nothing that the page could not show. */
    g_autoptr(PGresult) counted = ls_db_run(db, "query/feeds/sql/count-items", which, error);
    bool nearest = g_strcmp0(filter->order, "nearest") == 0;
    json_t *page = counted ? (nearest ? ls_nearest_items : list_newest)(db, which, paging, error) : NULL;
    if (page)
        json_object_update_new(page, ls_db_row_json(counted, 0));
    return page;
}

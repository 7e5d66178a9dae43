#include "query/feeds/feeds.h"

#include "query/page.h"

#define LIST_FEEDS "query/feeds/sql/list-feeds"

json_t *ls_feeds_list(LsDb *db, bool with_address, GError **error)
{
    json_t *feeds = ls_db_select_all(db, LIST_FEEDS, LS_PARAMS(NULL, ls_db_flag(with_address)), error);
    if (!feeds)
        return NULL;
    gint64 waiting = 0;
    for (size_t i = 0; i < json_array_size(feeds); i++)
        waiting += ls_json_int(json_array_get(feeds, i), "waiting");
    json_t *page = ls_page_new(feeds, NULL);
    json_object_set_new(page, "waiting", json_integer(waiting));
    return page;
}

json_t *ls_feeds_get(LsDb *db, const char *subject_id, bool with_address, GError **error)
{
    return ls_db_select_one(db, LIST_FEEDS, LS_PARAMS(subject_id, ls_db_flag(with_address)), error,
                            "you follow no such feed");
}

json_t *ls_feeds_failing(LsDb *db)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/feeds/sql/list-failing", LS_NO_PARAMS, NULL);
    return rows ? ls_db_rows_json(rows) : json_array();
}

#include "query/links.h"

json_t *ls_links_list(LsDb *db, const LsPaging *paging, GError **error)
{
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(db, "query/sql/list-links", LS_NO_PARAMS, paging, &page, error))
        return NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (int row = 0; row < page.count; row++)
        g_ptr_array_add(ids, (char *)ls_db_text(page.rows, row, 1));
    json_t *entries = ls_entries_load(db, ids, LS_DETAIL_CARD, error);
    return entries ? ls_page_new(entries, page.next) : NULL;
}

#include "query/public/public.h"
#include "subjects/tags/slug.h"

/* Tags that were merged come twice. */
static json_t *drop_repeated_tags(json_t *links)
{
    for (size_t i = 0; i < json_array_size(links); i++) {
        json_t *tags = json_object_get(json_array_get(links, i), "tags");
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (size_t j = 0; j < json_array_size(tags);) {
            if (g_hash_table_add(seen, ls_tag_slug(json_string_value(json_array_get(tags, j)))))
                j++;
            else
                json_array_remove(tags, j);
        }
    }
    return links;
}

json_t *ls_public_list(LsDb *db, const char *tag, const LsPaging *paging, GError **error)
{
    g_autofree char *slug = tag ? ls_tag_slug(tag) : NULL;
    json_t *page = ls_page_query(db, "query/public/sql/list-shared", LS_PARAMS(slug), paging, error);
    drop_repeated_tags(json_object_get(page, "items"));
    return page;
}

json_t *ls_public_find_shared(LsDb *db, const char *key, GError **error)
{
    g_autoptr(PGresult) found = ls_db_run(db, "query/public/sql/find-shared", LS_PARAMS(key), error);
    return found ? drop_repeated_tags(ls_db_rows_json(found)) : NULL;
}

#include "query/tags.h"

#include "common/error.h"
#include "query/past.h"
#include "subjects/tags/renames.h"
#include "subjects/tags/slug.h"

static json_t *list(LsDb *db, const char *slug, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/list-tags", LS_PARAMS(slug), error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

json_t *ls_tags_list(LsDb *db, GError **error)
{
    return list(db, NULL, error);
}

json_t *ls_tags_count(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_autoptr(GPtrArray) ids = ls_links_ids(db, query, 0, 0, error);
    g_autofree char *array = ids ? ls_db_list(ids) : NULL;
    g_autoptr(PGresult) rows = ids ? ls_db_run(db, "query/sql/count-tags-of", LS_PARAMS(array), error) : NULL;
    return rows ? ls_db_rows_json(rows) : NULL;
}

static void count_names(json_t *by_slug, const json_t *names, const char *key)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        g_autofree char *slug = ls_tag_slug(json_string_value(json_array_get(names, i)));
        if (!json_object_get(by_slug, slug))
            json_object_set_new(by_slug, slug,
                                json_pack("{s:O, s:s, s:i, s:i}", "name", json_array_get(names, i), "slug",
                                          slug, "links", 0, "user_links", 0));
        json_t *count = json_object_get(json_object_get(by_slug, slug), key);
        json_integer_set(count, json_integer_value(count) + 1);
    }
}

json_t *ls_tags_count_past(LsDb *db, const LsLinkQuery *query, gint64 as_of, const char *cursor,
                           GError **error)
{
    g_autoptr(json_t) page = ls_past_links(db, query, as_of, &(LsPaging){ G_MAXINT, cursor }, error);
    if (!page)
        return NULL;
    g_autoptr(json_t) by_slug = json_object();
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(page, "items"), i, item) {
        count_names(by_slug, json_object_get(item, "tags"), "links");
        count_names(by_slug, json_object_get(item, "user_tags"), "user_links");
    }
    json_t *tags = json_array();
    const char *slug;
    json_object_foreach (by_slug, slug, item)
        json_array_append(tags, item);
    return ls_page_new(tags, ls_json_text(page, "next"));
}

json_t *ls_tags_get(LsDb *db, const char *name, GError **error)
{
    g_autofree char *slug = ls_tag_slug(name);
    g_autoptr(json_t) found = list(db, slug, error);
    if (found && json_array_size(found) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no link has the tag %s", name);
    return json_incref(json_array_get(found, 0));
}

GTree *ls_tags_aliases(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/list-tag-aliases", LS_NO_PARAMS, error);
    GTree *aliases = rows ? ls_tag_aliases_new() : NULL;
    for (int row = 0; row < PQntuples(rows); row++)
        ls_tag_aliases_set(aliases, ls_db_text(rows, row, 0),
                           &(LsTagAlias){ (char *)ls_db_text(rows, row, 1), (char *)ls_db_text(rows, row, 2),
                                          .sought_as_given = ls_db_bool(rows, row, 3) });
    return aliases;
}

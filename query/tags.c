#include "query/tags.h"

#include "common/error.h"
#include "common/tag-renames.h"
#include "common/tag.h"

static json_t *list(LsDb *db, const char *slug, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/list-tags", LS_PARAMS(slug), error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

json_t *ls_tags_list(LsDb *db, GError **error)
{
    return list(db, NULL, error);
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

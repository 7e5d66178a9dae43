#include "query/links.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "query/public/public.h"

/* Exports often give a link its own URL for a title, credentials and all. */
static char *public_title(const char *title, const char *url)
{
    g_autofree char *as_url = ls_url_for_public(title);
    return g_strdup(ls_text_or(as_url, ls_text_or(title, url)));
}

static json_t *disclose(const json_t *entry)
{
    bool withheld = ls_json_flag(entry, "needs_approval");
    g_autofree char *url = ls_url_for_public(ls_json_text(entry, "url"));
    g_autofree char *title = public_title(ls_json_text(entry, "title"), url);
    return json_pack("{s:s, s:s, s:s?, s:O, s:O}", /* clang-format off */
        "url", url,
        "title", title,
        "summary", withheld ? NULL : ls_json_text(entry, "summary_short"),
        "tags", json_object_get(entry, withheld ? "user_tags" : "tags"),
        "saved_at", json_object_get(entry, "saved_at")); /* clang-format on */
}

static json_t *disclose_all(const json_t *entries)
{
    json_t *links = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_array_append_new(links, disclose(json_array_get(entries, i)));
    return links;
}

json_t *ls_public_list(LsDb *db, const char *tag, const LsPaging *paging, GError **error)
{
    g_autoptr(json_t) page = ls_links_list_public(db, tag, paging, error);
    return page ? ls_page_new(disclose_all(json_object_get(page, "items")), ls_json_text(page, "next"))
                : NULL;
}

json_t *ls_public_find_shared(LsDb *db, const char *key, GError **error)
{
    g_autoptr(PGresult) found = ls_db_run(db, "query/public/sql/find-shared", LS_PARAMS(key), error);
    if (found && PQntuples(found) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is nothing at this path");
    g_autoptr(json_t) entry =
        PQntuples(found) > 0 ? ls_entry_load(db, ls_db_text(found, 0, 0), LS_DETAIL_ALONE, error) : NULL;
    return entry ? json_pack("[o]", disclose(entry)) : NULL;
}

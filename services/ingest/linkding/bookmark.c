#include "services/ingest/linkding/bookmark.h"

#include "common/error.h"
#include "common/id.h"
#include "common/text.h"
#include "common/url.h"
#include "query/entry.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/wire.h"
#include "subjects/link/id.h"

#include <string.h>

static const char *text_of(const json_t *entry, const char *key)
{
    return ls_text_or(ls_json_text(entry, key), "");
}

const char *ls_bookmark_description(const json_t *entry)
{
    return ls_text_or(text_of(entry, "description"),
                      ls_text_or(text_of(entry, "page_description"), text_of(entry, "summary_short")));
}

static json_t *tag_names(const json_t *tags)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(tags); i++)
        g_ptr_array_add(names, ls_linkding_tag_name(json_string_value(json_array_get(tags, i))));
    ls_texts_sort(names);
    return ls_json_from_strings((const char *const *)names->pdata, names->len);
}

static json_t *snapshot_url(const json_t *entry)
{
    char stamp[sizeof "YYYYMMDDhhmmss"] = "";
    size_t digits = 0;
    for (const char *c = text_of(entry, "saved_at"); *c && digits < sizeof stamp - 1; c++)
        if (g_ascii_isdigit(*c))
            stamp[digits++] = *c;
    /* Following it sends the address to a third party. */
    g_autofree char *url = ls_url_for_public(text_of(entry, "url"));
    return json_sprintf("https://web.archive.org/web/%s/%s", stamp, url);
}

/* No image is named, because a client would load it from the site without asking. */
static json_t *make_bookmark(const json_t *entry, gint64 number)
{
    return json_pack(/* clang-format off */
        "{s:I, s:s, s:s, s:s, s:s, s:b, s:b, s:b, s:o, s:s, s:s, s:o, s:n, s:n, s:n, s:n}",
        "id", (json_int_t)number,
        "url", text_of(entry, "url"),
        "title", text_of(entry, "title"),
        "description", ls_bookmark_description(entry),
        "notes", text_of(entry, "note"),
        "is_archived", ls_json_flag(entry, "archived"),
        "unread", !ls_json_flag(entry, "read"),
        "shared", g_str_equal(text_of(entry, "visibility"), "public"),
        "tag_names", tag_names(json_object_get(entry, "tags")),
        "date_added", text_of(entry, "saved_at"),
        "date_modified", text_of(entry, "modified_at"),
        "web_archive_snapshot_url", snapshot_url(entry),
        "favicon_url", "preview_image_url", "website_title", "website_description"); /* clang-format on */
}

json_t *ls_bookmarks_from_entries(LsDb *db, const json_t *entries, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(entries); i++)
        g_ptr_array_add(ids, (char *)ls_json_text(json_array_get(entries, i), "subject_id"));
    g_autofree char *id_array = ls_db_list(ids);
    g_autoptr(PGresult) numbers =
        ls_db_look_up(db, "services/ingest/linkding/sql/get-numbers", LS_PARAMS(id_array), error);
    if (!numbers)
        return NULL;
    json_t *bookmarks = json_array();
    for (int i = 0; i < PQntuples(numbers); i++)
        json_array_append_new(bookmarks,
                              make_bookmark(json_array_get(entries, (size_t)i), ls_db_int(numbers, i, 0)));
    return bookmarks;
}

json_t *ls_bookmark_from_entry(LsDb *db, json_t *entry, GError **error)
{
    g_autoptr(json_t) entries = json_pack("[O]", entry);
    g_autoptr(json_t) bookmarks = ls_bookmarks_from_entries(db, entries, error);
    return json_incref(json_array_get(bookmarks, 0));
}

bool ls_bookmark_find_entry(LsDb *db, const char *subject_id, json_t **entry, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)subject_id);
    g_autoptr(json_t) entries = ls_entries_load(db, ids, LS_DETAIL_CARD, error);
    *entry = json_incref(json_array_get(entries, 0));
    return entries != NULL;
}

json_t *ls_bookmark_entry_by_id(const LsRequest *request, GError **error)
{
    g_autofree char *subject_id = ls_linkding_subject(request, "link:", error);
    g_autoptr(json_t) entry = NULL;
    if (!subject_id || !ls_bookmark_find_entry(request->db, subject_id, &entry, error))
        return NULL;
    if (entry && !ls_json_flag(entry, "trashed"))
        return g_steal_pointer(&entry);
    ls_linkding_not_found(error);
    return NULL;
}

char *ls_bookmark_link_id(const char *url, GError **error)
{
    if (ls_is_empty(url)) {
        ls_fail(error, LS_ERROR_INVALID, "url: missing");
        return NULL;
    }
    g_autofree char *url_norm = ls_url_normalize(url, error);
    g_prefix_error(error, "url: ");
    return url_norm ? g_strdup(ls_link_id(url_norm).text) : NULL;
}

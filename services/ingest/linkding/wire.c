#include "services/ingest/linkding/wire.h"

#include "common/config.h"
#include "common/error.h"
#include "services/ingest/peer.h"

#include <string.h>

#define DEFAULT_LIMIT 100
/* So that an offset and a limit can be added. */
#define LARGEST_NUMBER (G_MAXINT64 / 4)

bool ls_linkding_shares(void)
{
    return g_str_equal(ls_setting("LIFESTREAM_LINKDING_SHARING"), "on");
}

static gint64 read_number(const LsRequest *request, const char *name, gint64 fallback)
{
    const char *text = ls_request_query(request, name);
    if (!text || text[strspn(text, "0123456789")])
        return fallback;
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    return number > 0 ? (gint64)MIN(number, LARGEST_NUMBER) : fallback;
}

LsWindow ls_linkding_window(const LsRequest *request)
{
    return (LsWindow){ read_number(request, "offset", 0), read_number(request, "limit", DEFAULT_LIMIT) };
}

static enum MHD_Result repeat_parameter(void *url, enum MHD_ValueKind kind, const char *key,
                                        const char *value)
{
    if (g_str_equal(key, "offset") || g_str_equal(key, "limit"))
        return MHD_YES;
    g_string_append_uri_escaped(g_string_append_c(url, '&'), key, NULL, FALSE);
    g_string_append_uri_escaped(g_string_append_c(url, '='), value ? value : "", NULL, FALSE);
    return MHD_YES;
}

static json_t *page_url(const LsRequest *request, gint64 offset, gint64 limit)
{
    g_autofree char *base = ls_request_base_url(request);
    g_autoptr(GString) url = g_string_new(base);
    g_string_append_printf(url, "%s?limit=%" G_GINT64_FORMAT, request->route->path, limit);
    if (offset > 0)
        g_string_append_printf(url, "&offset=%" G_GINT64_FORMAT, offset);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, repeat_parameter, url);
    return json_string(url->str);
}

GString *ls_linkding_page_begin(const LsRequest *request, LsWindow window, gint64 count)
{
    gint64 next = window.offset + window.limit;
    g_autoptr(json_t) empty =
        json_pack(/* clang-format off */
        "{s:I, s:o?, s:o?, s:[]}",
        "count", (json_int_t)count,
        "next", next < count ? page_url(request, next, window.limit) : NULL,
        "previous", window.offset > 0 ? page_url(request, window.offset - window.limit, window.limit) : NULL,
        "results"); /* clang-format on */
    GString *page = g_string_new(NULL);
    ls_json_append(page, empty);
    return g_string_truncate(page, page->len - strlen("]}"));
}

void ls_linkding_page_add(GString *page, const json_t *results)
{
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (page->str[page->len - 1] != '[')
            g_string_append_c(page, ',');
        ls_json_append(page, json_array_get(results, i));
    }
}

bool ls_linkding_page_send(LsRequest *request, GString *page)
{
    return ls_reply(request, MHD_HTTP_OK, ls_response_new(g_string_append(page, "]}\n"), "application/json"));
}

bool ls_linkding_reply_page(LsRequest *request, LsWindow window, gint64 count, const json_t *results)
{
    GString *page = ls_linkding_page_begin(request, window, count);
    ls_linkding_page_add(page, results);
    return ls_linkding_page_send(request, page);
}

json_t *ls_linkding_page_rows(const PGresult *rows, gint64 *count)
{
    *count = ls_db_int(rows, 0, 0);
    json_t *results = PQgetisnull(rows, 0, 2) ? json_array() : ls_db_rows_json(rows);
    for (size_t i = 0; i < json_array_size(results); i++)
        json_object_del(json_array_get(results, i), PQfname(rows, 0));
    return results;
}

bool ls_linkding_not_found(GError **error)
{
    return ls_fail(error, LS_ERROR_NOT_FOUND, "nothing has this id");
}

char *ls_linkding_subject(const LsRequest *request, const char *prefix, GError **error)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(request->argument, 10, 1, G_MAXINT32, &number, NULL);
    g_autoptr(PGresult) rows = ls_db_run(request->db, "services/ingest/linkding/sql/find-number",
                                         LS_PARAMS(ls_db_number((gint64)number).text), error);
    if (!rows)
        return NULL;
    if (PQntuples(rows) > 0 && g_str_has_prefix(ls_db_text(rows, 0, 0), prefix))
        return g_strdup(ls_db_text(rows, 0, 0));
    ls_linkding_not_found(error);
    return NULL;
}

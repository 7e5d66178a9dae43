/* GET /v1/export */
#include "services/ingest/routes/export.h"

#include "commands/selection.h"
#include "common/text.h"
#include "query/links.h"
#include "services/ingest/chunked.h"
#include "services/ingest/routes.h"

#include <string.h>

#define NAME_BYTES 60

static GPtrArray *select_links(LsRequest *request, const LsExportFormat *format, guint newest, GError **error)
{
    LsLinkQuery query;
    if (!ls_request_selection(request, &query, error))
        return NULL;
    query.with_trash = format->has_trash && !ls_selection_is_given(&query);
    query.link = format->links_only ? LS_YES : LS_EITHER;
    return ls_links_ids(request->db, &query, 0, newest, error);
}

/* In letters that need no quoting in a header, and are fit for any file system. */
static char *name_file(const char *title, const char *extension)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(title, NULL, NULL);
    GString *name = g_string_new(NULL);
    for (char **word = words; *word && name->len < NAME_BYTES; word++) {
        g_autofree char *ascii = g_strcanon(g_str_to_ascii(*word, "C"), G_CSET_a_2_z G_CSET_DIGITS, '?');
        if (!strchr(ascii, '?'))
            g_string_append_printf(name, "%s%.*s", name->len > 0 ? "-" : "", NAME_BYTES, ascii);
    }
    if (name->len == 0)
        g_string_printf(name, "lifestream-%.10s", ls_time_format(g_get_real_time()).text);
    g_string_append_printf(name, ".%s", extension);
    return g_string_free(name, FALSE);
}

static char *name_book(const LsRequest *request)
{
    const char *search = ls_text_or(ls_request_query(request, "q"), ls_request_query(request, "tag"));
    return g_strdup_printf("%s, %.10s",
                           ls_text_or(ls_request_query(request, "title"), ls_text_or(search, "lifestream")),
                           ls_time_format(g_get_real_time()).text);
}

bool ls_reply_export(LsRequest *request, const LsExportFormat *format, guint newest, GError **error)
{
    LsDb *db = request->db;
    const char *link = ls_request_query(request, "link");
    g_autoptr(json_t) entry = link ? ls_entry_load(db, link, LS_DETAIL_CARD, error) : NULL;
    g_autoptr(GPtrArray) ids = link ? g_ptr_array_new() : select_links(request, format, newest, error);
    if (link ? !entry : !ids)
        return false;
    if (entry && (!format->links_only || g_str_equal(ls_json_text(entry, "kind"), "link")))
        g_ptr_array_add(ids, (char *)ls_json_text(entry, "subject_id"));
    if (!ls_export_check_count(format, ids->len, error))
        return false;

    g_autofree char *name = entry             ? g_strdup(ls_text_or(ls_json_text(entry, "title"), ""))
                            : format->is_book ? name_book(request)
                                              : g_strdup("");
    g_autofree char *file_name = name_file(name, format->extension);
    LsChunkedReply *reply = ls_chunked_begin(request, format->content_type, file_name);
    g_autoptr(GError) failure = NULL;
    ls_chunked_end(reply, ls_export_write(db, format, ids, name, ls_chunked_send, reply, &failure));
    if (failure)
        g_message("an export was broken off: %s", failure->message);
    return true;
}

static bool export_links(LsRequest *request, GError **error)
{
    const LsExportFormat *format =
        ls_export_format(ls_text_or(ls_request_query(request, "format"), "jsonl"), error);
    return format && ls_reply_export(request, format, 0, error);
}

const LsRoute ls_export_routes[] = {
    { "GET", "/v1/export", LS_NEEDS_READ, LS_RUNS_LONG, 0, export_links },
    { 0 },
};

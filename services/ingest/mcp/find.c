/* The tools that answer with a list of hits. */
#include "common/error.h"
#include "common/text.h"
#include "query/forgiving.h"
#include "query/past.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"

#define DEFAULT_HITS 10
/* Ten hits stay under 4 kB, with their envelope. The excerpt gets what the others leave. */
#define HIT_BYTES 340
#define TITLE_BYTES 90
#define URL_BYTES 100
#define TAGS_BYTES 45
#define LEAST_EXCERPT_BYTES 40
#define QUERY_BYTES 80

static char *excerpt_of(const json_t *hit)
{
    GString *excerpt = g_string_new(NULL);
    const json_t *parts = json_object_get(hit, "snippet");
    for (size_t i = 0; i < json_array_size(parts); i++)
        g_string_append(excerpt, ls_json_text(json_array_get(parts, i), "text"));
    if (excerpt->len == 0)
        g_string_append(excerpt, ls_text_or(ls_json_text(hit, "summary_short"),
                                            ls_text_or(ls_json_text(hit, "page_description"), "")));
    return g_string_free(excerpt, FALSE);
}

static void tell_entry(const LsToolCall *call, const json_t *entry)
{
    GString *out = g_string_append(call->out, ls_json_text(entry, "subject_id"));
    const char *kind = ls_json_text(entry, "kind");
    ls_answer_title(out, ls_json_text(entry, "title"), TITLE_BYTES);
    if (g_str_equal(kind, "link"))
        ls_answer_url(g_string_append_c(out, ' '), ls_json_text(entry, "url"), URL_BYTES);
    else
        g_string_append_printf(out, " %s,", kind);
    g_string_append_c(out, ' ');
    ls_call_tell_time(call, ls_json_text(entry, "saved_at"), "%F");
    ls_call_tell_states(call, entry);
}

/* An annotation, a todo, an event and the like. Only the first has something to read. */
static void tell_other(const LsToolCall *call, const json_t *hit)
{
    GString *out = g_string_append(call->out, ls_json_text(hit, "kind"));
    const char *link = ls_json_text(hit, "link_subject_id");
    if (link)
        g_string_append_printf(out, " on %s", link);
    ls_answer_title(out, ls_json_text(hit, link ? "link_title" : "title"), TITLE_BYTES);
    ls_answer_field(out, " of type ", ls_json_text(hit, "event_type"), TAGS_BYTES);
    g_string_append_c(out, ' ');
    ls_call_tell_time(call, ls_json_text(hit, "occurred_at"), "%F");
}

static void tell_hit(const LsToolCall *call, const json_t *hit)
{
    GString *out = call->out;
    size_t start = out->len;
    if (json_object_get(hit, "saved_at"))
        tell_entry(call, hit);
    else
        tell_other(call, hit);
    if (json_is_false(json_object_get(hit, "exact")))
        g_string_append(out, ", near");
    ls_answer_tags(out, json_object_get(hit, "tags"), TAGS_BYTES);

    g_autofree char *excerpt = excerpt_of(hit);
    bool repeats_title =
        !ls_json_text(hit, "link_subject_id") && !g_strcmp0(excerpt, ls_json_text(hit, "title"));
    if (!repeats_title && out->len - start + LEAST_EXCERPT_BYTES <= HIT_BYTES)
        ls_answer_field(out, "\n ", excerpt, HIT_BYTES - (out->len - start));
    g_string_append_c(out, '\n');
}

/* Takes @page, and fails if it is NULL. */
static bool tell_hits(const LsToolCall *call, json_t *page, const char *if_none)
{
    g_autoptr(json_t) owned = page;
    const json_t *hits = json_object_get(page, "items");
    if (ls_json_text(page, "searched_for")) {
        ls_answer_field(call->out, "Searched for ", ls_json_text(page, "searched_for"), QUERY_BYTES);
        g_string_append_c(call->out, '\n');
    }
    for (size_t i = 0; i < json_array_size(hits); i++)
        tell_hit(call, json_array_get(hits, i));
    if (ls_json_text(page, "next"))
        g_string_append_printf(call->out, "For more, ask again with cursor %s", ls_json_text(page, "next"));
    else if (json_array_size(hits) == 0)
        g_string_append(call->out, if_none);
    return page != NULL;
}

static LsPaging paging_of(const LsToolCall *call)
{
    return (LsPaging){ ls_call_number(call, "limit", DEFAULT_HITS), ls_call_text(call, "cursor") };
}

bool ls_tool_search(const LsToolCall *call, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = ls_call_text(call, "query");
    LsPaging paging = paging_of(call);
    return tell_hits(
        call, ls_forgiving_search(call->assistant->db, &query, ls_call_text(call, "kind"), &paging, error),
        "Nothing found. Try other words, or fewer quotes and filters.");
}

bool ls_tool_related(const LsToolCall *call, GError **error)
{
    g_autofree char *id = ls_call_entry_id(call, error);
    return id && tell_hits(call, ls_forgiving_related(call->assistant->db, id, paging_of(call).limit, error),
                           "Nothing in the library is like it.");
}

static bool list_present(const LsToolCall *call, const LsLinkQuery *query, GError **error)
{
    LsPaging paging = paging_of(call);
    gint64 count = ls_links_count(call->assistant->db, query, error);
    if (count < 0)
        return false;
    g_string_append_printf(call->out, "%" G_GINT64_FORMAT " %s.\n", count, count == 1 ? "entry" : "entries");
    return tell_hits(call, ls_links_list(call->assistant->db, query, &paging, error),
                     count == 0 ? "Here every word must match; the tool search is more forgiving." : "");
}

static bool list_past(const LsToolCall *call, const LsLinkQuery *query, gint64 as_of, GError **error)
{
    if (query->ascending || query->sort != LS_SORT_SAVED)
        return ls_fail(error, LS_ERROR_INVALID, "order: with as_of, it can only be newest");
    LsPaging paging = paging_of(call);
    g_string_append(call->out, "As it was at ");
    ls_call_tell_time(call, ls_time_format(as_of).text, "%F %R:\n");
    return tell_hits(call, ls_past_links(call->assistant->db, query, as_of, &paging, error),
                     paging.cursor ? "No more entries." : "No entries.");
}

bool ls_tool_library(const LsToolCall *call, GError **error)
{
    const char *order = ls_text_or(ls_call_text(call, "order"), "newest");
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = ls_call_text(call, "query");
    query.sort = g_str_equal(order, "changed") ? LS_SORT_MODIFIED : LS_SORT_SAVED;
    query.ascending = g_str_equal(order, "oldest");
    gint64 as_of;
    return ls_call_time(call, "as_of", &as_of, error) &&
           (as_of == LS_TIME_NONE ? list_present(call, &query, error)
                                  : list_past(call, &query, as_of, error));
}

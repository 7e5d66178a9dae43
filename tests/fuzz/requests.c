/* An assistant's messages, and the headers that ingest reads itself. */
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/origin.h"
#include "services/ingest/mcp/rpc.h"
#include "services/ingest/store/headers.h"
#include "services/ingest/tokens/browser-name.h"
#include "tests/fuzz/targets.h"

static void tell(const LsToolCall *call, const char *text)
{
    size_t limit = ls_call_number(call, "limit", 50);
    ls_answer_quote(call->out, text, limit);
    ls_answer_title(call->out, text, limit);
    ls_answer_url(call->out, text, limit);
    ls_answer_tag(call->out, text);
    ls_answer_block(call->out, "\nText:", text);
}

/* Stands in for every tool, since those need a database. It reads the arguments as they do, and answers with
 * each as they would with a stranger's text. */
static bool echo(const LsToolCall *call, GError **error)
{
    gint64 time;
    if (!ls_call_time(call, "as_of", &time, error))
        return false;
    if (ls_call_text(call, "id"))
        g_free(ls_call_entry_id(call, NULL));
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)call->arguments, name, value) {
        ls_answer_tags(call->out, value, 100);
        if (ls_call_text(call, name))
            tell(call, ls_call_text(call, name));
    }
    if (ls_call_text(call, "words"))
        ls_answer_keep_passages(call->out, ls_call_text(call, "words"));
    assert_text(call->out->str);
    return ls_answer_keep_page(call->out, ls_call_number(call, "page", 1), error);
}

#define TOOL(name) bool ls_tool_##name(const LsToolCall *call, GError **error) __attribute__((alias("echo")))
TOOL(search);
TOOL(library);
TOOL(related);
TOOL(tags);
TOOL(read);
TOOL(day);
TOOL(measurements);
TOOL(save);
TOOL(note);
TOOL(edit);

static void read_as_message(const char *bytes, size_t length)
{
    g_autoptr(json_t) message = ls_json_parse(bytes, length, NULL, NULL);
    if (!message)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_utc(2026, 3, 15, 12, 0, 0);
    const LsCaller caller = { .name = "t", .access = LS_ACCESS_FULL, .may_read = true, .may_write = true };
    const LsMcpHeaders headers = ls_mcp_headers_for(message);
    LsRpcAnswer answer = ls_rpc_answer(&(LsAssistant){ .caller = &caller, .now = now }, &headers, message);
    g_assert(answer.body || answer.status == 202);
    json_decref(answer.body);
}

static void read_as_header(const char *value)
{
    guint64 start, end;
    g_assert(ls_range_read(value, 1000, &start, &end) != LS_RANGE_PART || (start < end && end <= 1000));
    g_autofree char *text = g_utf8_make_valid(value, -1);
    g_autofree char *disposition = ls_file_disposition(ls_file_presentation(text).shown, text);
    g_assert(g_str_is_ascii(disposition) && !strpbrk(disposition, "\r\n"));
    g_autofree char *carried = ls_mcp_header_value(text);
    g_assert(ls_mcp_header_says(carried, text));
    ls_mcp_header_says(value, "search");
    ls_origin_is_ours(value, "a.example:8080", "https://b.example/");
    g_free(ls_browser_name(value));
}

void fuzz_request(const char *bytes, size_t length)
{
    read_as_message(bytes, length);
    read_as_header(bytes);
}

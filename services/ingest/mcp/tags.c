/* The tool that lists the vocabulary. */
#include "query/tags.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"

#define USERS_TAGS 200
#define MACHINES_TAGS 40

static void tell_tags(const LsToolCall *call, const json_t *tags, bool users, const char *heading)
{
    const char *part = ls_call_text(call, "containing");
    int most = users ? USERS_TAGS : MACHINES_TAGS, count = 0;
    size_t i;
    const json_t *tag;
    json_array_foreach (tags, i, tag) {
        const char *name = ls_json_text(tag, "name");
        if ((ls_json_int(tag, "user_links") > 0) != users || (part && !ls_answer_has_words(name, part)) ||
            ++count > most)
            continue;
        ls_answer_tag(g_string_append(call->out, count == 1 ? heading : ", "), name);
        g_string_append_printf(call->out, " %" G_GINT64_FORMAT, ls_json_int(tag, "links"));
    }
    if (count > most)
        g_string_append_printf(call->out, ", and %d rarer ones", count - most);
    if (count > 0)
        g_string_append_c(call->out, '\n');
}

bool ls_tool_tags(const LsToolCall *call, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = ls_call_text(call, "query");
    LsDb *db = call->assistant->db;
    g_autoptr(json_t) tags = query.text ? ls_tags_count(db, &query, error) : ls_tags_list(db, error);
    tell_tags(call, tags, true, "The user's tags: ");
    tell_tags(call, tags, false, "Given only automatically: ");
    if (call->out->len == 0)
        g_string_append(call->out, "No tags.");
    return tags != NULL;
}

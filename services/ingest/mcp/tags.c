/* The tool that lists what a query can name: tags and saved searches. */
#include "query/tags.h"
#include "query/searches/searches.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"

#define USERS_TAGS 200
#define MACHINES_TAGS 40
#define SAVED_SEARCHES 50
#define NAME_BYTES 200
#define QUERY_BYTES 100

static void tell_tags(const LsToolCall *call, const LsTagList *list, bool users, const char *heading)
{
    const char *part = ls_call_text(call, "containing");
    int most = users ? USERS_TAGS : MACHINES_TAGS, count = 0;
    for (const LsTagCount *tag = list->tags; tag < list->tags + list->length; tag++) {
        if ((tag->user_links > 0) != users || (part && !ls_answer_has_words(tag->name, part)) ||
            ++count > most)
            continue;
        ls_answer_tag(g_string_append(call->out, count == 1 ? heading : ", "), tag->name);
        g_string_append_printf(call->out, " %" G_GINT64_FORMAT, tag->links);
    }
    if (count > most)
        g_string_append_printf(call->out, ", and %d rarer ones", count - most);
    if (count > 0)
        g_string_append_c(call->out, '\n');
}

static bool tell_searches(const LsToolCall *call, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(call->assistant->db, error);
    for (size_t i = 0; i < MIN(json_array_size(searches), SAVED_SEARCHES); i++) {
        const json_t *search = json_array_get(searches, i);
        g_string_append(call->out, i == 0 ? "The user's saved searches, which a query can name:\n" : "");
        ls_answer_field(call->out, "saved:", ls_json_text(search, "name"), NAME_BYTES);
        ls_answer_field(call->out, " is ", ls_json_text(search, "q"), QUERY_BYTES);
        g_string_append_c(call->out, '\n');
    }
    return searches != NULL;
}

bool ls_tool_tags(const LsToolCall *call, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = ls_call_text(call, "query");
    LsDb *db = call->assistant->db;
    g_autoptr(LsTagList) tags = query.text ? ls_tags_count(db, &query, error) : ls_tags_list(db, error);
    if (!tags)
        return false;
    tell_tags(call, tags, true, "The user's tags: ");
    tell_tags(call, tags, false, "Given only automatically: ");
    if (call->out->len == 0)
        g_string_append(call->out, "No tags.\n");
    return query.text || ls_call_text(call, "containing") || tell_searches(call, error);
}

#include "services/ingest/mcp/call.h"

#include "common/clock.h"
#include "common/text.h"
#include "common/when.h"
#include "services/ingest/mcp/answer.h"
#include "subjects/link/named.h"

const char *ls_call_text(const LsToolCall *call, const char *name)
{
    return ls_text_or(ls_json_text(call->arguments, name), NULL);
}

guint ls_call_number(const LsToolCall *call, const char *name, guint fallback)
{
    const json_t *number = json_object_get(call->arguments, name);
    return number ? (guint)json_number_value(number) : fallback;
}

bool ls_call_time(const LsToolCall *call, const char *name, gint64 *time, GError **error)
{
    const char *text = ls_call_text(call, name);
    *time = LS_TIME_NONE;
    if (!text || ls_when_parse_at(text, call->assistant->now, time, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

char *ls_call_entry_id(const LsToolCall *call, GError **error)
{
    char *id = ls_link_id_named(ls_call_text(call, "id"), error);
    g_prefix_error(error, "id: ");
    return id;
}

void ls_call_tell_time(const LsToolCall *call, const char *time, const char *format)
{
    ls_answer_time(call->out, time, g_date_time_get_timezone(call->assistant->now), format);
}

void ls_call_tell_states(const LsToolCall *call, const json_t *entry)
{
    static const char *const flags[] = { "read", "archived", "pinned", "trashed" };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (ls_json_flag(entry, flags[i]))
            g_string_append_printf(call->out, ", %s", flags[i]);
    const char *visibility = ls_text_or(ls_json_text(entry, "visibility"), "private");
    if (!g_str_equal(visibility, "private"))
        g_string_append_printf(call->out, ", %s", visibility);
}

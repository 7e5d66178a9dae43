#include "query/days/paths.h"

#include <glib.h>

static char *ending_in(const char *start, const char *value)
{
    GString *path = g_string_new(start);
    g_string_append_uri_escaped(path, value, ":", FALSE);
    return g_string_free(path, FALSE);
}

char *ls_path_to_entry(const char *subject_id)
{
    return ending_in("/read/", subject_id);
}

char *ls_path_to_todo(const char *subject_id)
{
    return ending_in("/timeline/todos?only=", subject_id);
}

char *ls_path_to_tag(const char *name)
{
    return ending_in("/?tag=", name);
}

char *ls_path_to_events(const char *type, const char *from, const char *to)
{
    g_autofree char *start = g_strdup_printf("/timeline/events?from=%s&to=%s&event_type=", from, to);
    return ending_in(start, type);
}

#include "cli/path.h"

#include "common/clock.h"
#include "common/period-name.h"
#include "common/when.h"

#include <string.h>

GString *ls_path_new(const char *prefix, const char *segment, const char *suffix)
{
    return g_string_append(g_string_append_uri_escaped(g_string_new(prefix), segment, ":", FALSE), suffix);
}

void ls_path_add(GString *path, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(path, "%c%s=", strchr(path->str, '?') ? '&' : '?', name);
    g_string_append_uri_escaped(path, value, NULL, FALSE);
}

bool ls_path_add_time(GString *path, const char *name, const char *when, GError **error)
{
    gint64 time;
    if (!when)
        return true;
    if (!ls_when_parse(when, &time, error))
        return false;
    ls_path_add(path, name, ls_time_format(time).text);
    return true;
}

void ls_path_add_zone(GString *path)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *zone = ls_zone_name(now);
    ls_path_add(path, "zone", zone);
}

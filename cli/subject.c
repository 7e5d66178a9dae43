#include "cli/subject.h"

#include "cli/client.h"

#include <string.h>

char *ls_subject_argument(const char *text)
{
    /* "todoist:12345" would pass for a host and a port, were it not for the dot. */
    bool looks_like_url = strstr(text, "://") || strcspn(text, ".") < strcspn(text, ":");
    char *link_id = looks_like_url ? ls_link_argument(text, NULL) : NULL;
    return link_id ? link_id : g_utf8_make_valid(text, -1);
}

GString *ls_path_new(const char *prefix, const char *segment, const char *suffix)
{
    return g_string_append(g_string_append_uri_escaped(g_string_new(prefix), segment, ":", FALSE), suffix);
}

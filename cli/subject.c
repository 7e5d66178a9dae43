#include "cli/subject.h"

#include "subjects/link/link.h"
#include "subjects/link/named.h"

#include <string.h>

char *ls_link_argument(const char *text, GError **error)
{
    return ls_link_id_named(text, error);
}

json_t *ls_link_arguments(char *const *words, int count, GError **error)
{
    g_autoptr(json_t) ids = json_array();
    for (int i = 0; i < count; i++) {
        g_autofree char *id = ls_link_argument(words[i], error);
        if (!id)
            return NULL;
        json_array_append_new(ids, json_string(id));
    }
    return g_steal_pointer(&ids);
}

char *ls_subject_argument(const char *text)
{
    /* "todoist:12345" would pass for a host and a port, were it not for the dot. */
    bool looks_like_url = strstr(text, "://") || g_str_has_prefix(text, LS_READER_PATH) ||
                          strcspn(text, ".") < strcspn(text, ":");
    char *link_id = looks_like_url ? ls_link_argument(text, NULL) : NULL;
    return link_id ? link_id : g_utf8_make_valid(text, -1);
}

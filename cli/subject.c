#include "cli/subject.h"

#include "cli/short-id.h"
#include "subjects/link/id.h"
#include "subjects/link/link.h"
#include "subjects/link/named.h"

#include <string.h>

char *ls_link_argument(const char *text, GError **error)
{
    bool is_short = ls_is_short_id(text) && !ls_is_link_id(text) &&
                    (g_str_has_prefix(text, LS_LINK_KIND) || !strchr(text, ':'));
    return is_short ? ls_id_find(LS_LINK_KIND, text, error) : ls_link_id_named(text, error);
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

static char *resolve(const char *const *places, const char *text, GError **error)
{
    if (ls_is_link_id(text))
        return g_strdup(text);
    /* "todoist:12345" would pass for a host and a port, were it not for the dot. */
    bool looks_like_url = strstr(text, "://") || g_str_has_prefix(text, LS_READER_PATH) ||
                          strcspn(text, ".") < strcspn(text, ":");
    char *link_id = looks_like_url ? ls_link_id_named(text, NULL) : NULL;
    return link_id ? link_id : ls_id_expand_among(places, text, error);
}

char *ls_subject_argument(const char *text, GError **error)
{
    /* A subject of the user's may be called "1234", which must not come to mean a link. */
    return resolve((const char *const[]){ "", NULL }, text, error);
}

char *ls_traced_argument(const char *text, GError **error)
{
    return resolve((const char *const[]){ "", LS_LINK_KIND, LS_IDS_OF_EVENTS, LS_IDS_OF_CORRELATIONS, NULL },
                   text, error);
}

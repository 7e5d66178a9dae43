#include "cli/subject.h"

#include "common/error.h"
#include "common/id.h"
#include "common/url.h"
#include "subjects/link/id.h"
#include "subjects/link/link.h"

#include <string.h>

char *ls_link_argument(const char *text, GError **error)
{
    if (ls_is_link_id(text))
        return g_strdup(text);
    /* The url of a note or a file is its place in the app. */
    const char *in_app = strstr(text, LS_READER_PATH);
    if (in_app && ls_is_link_id(in_app + strlen(LS_READER_PATH)))
        return g_strdup(in_app + strlen(LS_READER_PATH));
    g_autofree char *url = ls_url_from_text(text, NULL);
    g_autofree char *url_norm = url ? ls_url_normalize(url, NULL) : NULL;
    if (!url_norm) {
        ls_fail(error, LS_ERROR_INVALID, "a link is named by its http or https URL, or by its id (link:…)");
        return NULL;
    }
    return g_strdup(ls_link_id(url_norm).text);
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

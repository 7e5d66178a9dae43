#include "subjects/link/named.h"

#include "common/error.h"
#include "common/url.h"
#include "subjects/link/id.h"
#include "subjects/link/link.h"

#include <string.h>

char *ls_link_id_named(const char *text, GError **error)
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

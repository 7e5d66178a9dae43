#include "subjects/link/public-title.h"

#include "common/text.h"
#include "common/url.h"

char *ls_title_for_public(const char *title)
{
    g_autofree char *as_url = ls_url_for_public(ls_text_or(title, ""));
    return g_strdup(ls_text_or(as_url, title));
}

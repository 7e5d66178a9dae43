#include "meaning/provider.h"

#include "common/text.h"

#include <string.h>

#define KEY_PIECE 8

char *ls_provider_url(const char *base, const char *path)
{
    int length = (int)strcspn(base, "?");
    const char *query = base + length;
    while (length > 0 && base[length - 1] == '/')
        length--;
    return g_strdup_printf("%.*s/%s%s", length, base, path, query);
}

LsHeaderList *ls_provider_headers(const char *key)
{
    LsHeaderList *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (ls_is_empty(key))
        return headers;
    g_autofree char *line = g_strconcat("Authorization: Bearer ", key, NULL);
    return curl_slist_append(headers, g_strchomp(g_strdelimit(line, "\r\n", ' ')));
}

char *ls_provider_hide_key(const char *text, const char *key)
{
    size_t least = MIN(strlen(key), KEY_PIECE);
    if (!least)
        return g_strdup(text);
    GString *clean = g_string_new(NULL);
    while (*text) {
        size_t longest = 0;
        for (const char *from = key; (from = strchr(from, *text)); from++) {
            size_t length = 0;
            while (from[length] && from[length] == text[length])
                length++;
            longest = MAX(longest, length);
        }
        if (longest >= least)
            g_string_append(clean, "[key]");
        else
            g_string_append_c(clean, *text);
        text += longest >= least ? longest : 1;
    }
    return g_string_free(clean, false);
}

const char *ls_provider_complaint(const json_t *answer)
{
    const json_t *error = json_object_get(answer, "error");
    const char *message = ls_text_or(ls_json_text(error, "message"), json_string_value(error));
    return ls_text_or(message, ls_text_or(ls_json_text(answer, "message"), ls_json_text(answer, "detail")));
}

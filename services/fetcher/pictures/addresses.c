#include "services/fetcher/pictures/addresses.h"

#include "extract/embedded.h"

/* A reading copy has no other spelling of a picture, and escapes every "<" of its text. */
#define IMAGE_START "<img src=\""

static char *read_attribute(const char *start, size_t length)
{
    GString *value = g_string_new(NULL);
    for (const char *at = start; at < start + length; at++) {
        bool is_apostrophe = g_str_has_prefix(at, "&#39;");
        g_string_append_c(value, is_apostrophe ? '\'' : *at);
        if (is_apostrophe || g_str_has_prefix(at, "&amp;"))
            at = strchr(at, ';');
    }
    return g_string_free(value, false);
}

GPtrArray *ls_addresses_in_copy(const char *reading_html)
{
    GPtrArray *addresses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *at = reading_html; (at = strstr(at, IMAGE_START));) {
        at += strlen(IMAGE_START);
        size_t length = strcspn(at, "\"");
        g_autofree char *address = read_attribute(at, length);
        if (at[length] && length > 0 && !g_hash_table_contains(seen, address)) {
            g_hash_table_add(seen, address);
            g_ptr_array_add(addresses, g_steal_pointer(&address));
        }
        at += length;
    }
    return addresses;
}

/* @before is the character that precedes the value. */
static const char *find_value_end(const char *at, const char *end, char before)
{
    if (before == '"' || before == '\'') {
        const char *quote = memchr(at, before, end - at);
        return quote ? quote : end;
    }
    /* A style sheet's url() has no end that an attribute would. */
    while (at < end && *at != '>' && !g_ascii_isspace(*at) && (before != '(' || *at != ')'))
        at++;
    return at;
}

void ls_addresses_embedded(GBytes *source, GHashTable *found)
{
    size_t size = 0;
    const char *start = g_bytes_get_data(source, &size);
    if (!start)
        return;
    const char *end = start + size;
    for (const char *at = start; (at = memmem(at, end - at, LS_EMBEDDED_START, strlen(LS_EMBEDDED_START)));) {
        size_t length = find_value_end(at, end, at > start ? at[-1] : ' ') - at;
        if (ls_is_embedded(at, length))
            g_hash_table_replace(found, g_strdup(ls_embedded_name(at, length).text),
                                 g_bytes_new_from_bytes(source, at - start, length));
        at += length;
    }
}

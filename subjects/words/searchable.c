#include "subjects/words/searchable.h"

#include "common/event-json.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/tags/slug.h"
#include "subjects/words/stem.h"

#include <string.h>

#define ADDRESS_BYTES 1000
#define HOST_BYTES 255

static const char *without_www(const char *host)
{
    return g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
}

char *ls_searchable_address(const char *url_norm)
{
    const char *scheme_end = strstr(url_norm, "://");
    const char *rest = without_www(scheme_end ? scheme_end + strlen("://") : url_norm);
    g_autofree char *decoded = g_uri_unescape_string(rest, NULL);
    char *address = g_utf8_make_valid(decoded ? decoded : rest, -1);
    address[ls_text_fit(address, ADDRESS_BYTES)] = '\0';
    return address;
}

char *ls_searchable_site(const char *url_norm)
{
    g_autofree char *host = ls_url_host(url_norm);
    host[ls_text_fit(host, HOST_BYTES)] = '\0';
    const char *name = without_www(host);
    GString *site = g_string_new(LS_MARK_SITE);
    for (const char *end = name + strlen(name); end > name;) {
        const char *dot = memrchr(name, '.', (size_t)(end - name));
        const char *label = dot ? dot + 1 : name;
        g_string_append_c(g_string_append_len(site, label, end - label), '.');
        end = dot ? dot : name;
    }
    return g_string_free(site, FALSE);
}

LsSearchable *ls_searchable_new(const char *language, gint64 saved_at, gint64 modified_at)
{
    LsSearchable *searchable = g_new(LsSearchable, 1);
    *searchable = (LsSearchable){
        .language = ls_stem_language(language),
        .texts = g_array_sized_new(FALSE, FALSE, sizeof(LsFieldText), 16),
        .facets = g_ptr_array_new_with_free_func(g_free),
        .owned = g_ptr_array_new_with_free_func(g_free),
        .saved_at = saved_at,
        .modified_at = modified_at,
    };
    return searchable;
}

void ls_searchable_add(LsSearchable *searchable, LsField field, const char *text)
{
    LsFieldText part = { field, text };
    if (!ls_is_empty(text))
        g_array_append_val(searchable->texts, part);
}

void ls_searchable_add_facet(LsSearchable *searchable, const char *mark, const char *value)
{
    g_autofree char *slug = ls_tag_slug(value);
    if (*slug && strlen(slug) <= LS_TAG_MAX_BYTES)
        g_ptr_array_add(searchable->facets, g_strconcat(mark, slug, NULL));
}

static void add_strings(LsSearchable *searchable, LsField field, json_t *value)
{
    const char *key;
    json_t *member;
    if (json_is_string(value)) {
        char *text = g_strdup(json_string_value(value));
        g_ptr_array_add(searchable->owned, text);
        ls_searchable_add(searchable, field, text);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        add_strings(searchable, field, json_array_get(value, i));
    json_object_foreach (value, key, member)
        add_strings(searchable,
                    g_str_equal(key, "title") || g_str_equal(key, "name") ? LS_FIELD_TITLE : field, member);
}

LsSearchable *ls_searchable_event(const LsEvent *event)
{
    g_autoptr(LsSearchable) searchable = ls_searchable_new(NULL, ls_event_time(event), event->received_at);
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    add_strings(searchable, LS_FIELD_NOTES, payload);
    if (searchable->texts->len == 0)
        return NULL;
    ls_searchable_add(searchable, LS_FIELD_DETAILS, event->event_type);
    return g_steal_pointer(&searchable);
}

void ls_searchable_free(LsSearchable *searchable)
{
    if (!searchable)
        return;
    g_array_unref(searchable->texts);
    g_ptr_array_unref(searchable->facets);
    g_ptr_array_unref(searchable->owned);
    g_free(searchable);
}

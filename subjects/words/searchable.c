#include "subjects/words/searchable.h"

#include "common/text.h"
#include "common/url.h"
#include "subjects/link/states.h"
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

static LsSearchable *searchable_new(const char *language)
{
    LsSearchable *searchable = g_new(LsSearchable, 1);
    *searchable = (LsSearchable){
        .language = ls_stem_language(language),
        .texts = g_array_sized_new(FALSE, FALSE, sizeof(LsFieldText), 16),
        .facets = g_ptr_array_new_with_free_func(g_free),
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
    return searchable;
}

static void add_text(LsSearchable *searchable, LsField field, const char *text)
{
    LsFieldText part = { field, text };
    if (!ls_is_empty(text))
        g_array_append_val(searchable->texts, part);
}

static void add_address(LsSearchable *searchable, const char *url_norm)
{
    char *address = ls_searchable_address(url_norm);
    g_ptr_array_add(searchable->owned, address);
    add_text(searchable, LS_FIELD_ADDRESS, address);
    g_ptr_array_add(searchable->facets, ls_searchable_site(url_norm));
}

static void add_states(LsSearchable *searchable, const LsLink *link)
{
    for (const LsLinkState *state = ls_link_states; state->name; state++)
        if (state->holds && state->place == LS_STATE_IN_INDEX && state->holds(link))
            g_ptr_array_add(searchable->facets, g_strconcat(LS_MARK_FLAG, state->name, NULL));
}

static void add_content(LsSearchable *searchable, const LsLink *link)
{
    const Ls__ContentFetched *content = link->content;
    g_autofree char *final_url = ls_url_normalize(content->final_url, NULL);
    if (final_url && g_strcmp0(final_url, link->url_norm) != 0)
        add_address(searchable, final_url);
    if (!g_str_equal(content->title, ls_link_title(link)))
        add_text(searchable, LS_FIELD_TITLE, content->title);
    add_text(searchable, LS_FIELD_ADDRESS, content->author);
    add_text(searchable, LS_FIELD_ADDRESS, content->description);
    add_text(searchable, LS_FIELD_TEXT, content->text_content);
}

LsSearchable *ls_searchable_link(const LsLink *link)
{
    LsSearchable *searchable = searchable_new(link->enrichment ? link->enrichment->language : NULL);
    add_text(searchable, LS_FIELD_TITLE, ls_link_title(link));
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        add_text(searchable, LS_FIELD_TITLE, tag->name);
        g_ptr_array_add(searchable->facets, g_strconcat(LS_MARK_TAG, tag->identity, NULL));
    }
    if (link->url_norm)
        add_address(searchable, link->url_norm);
    add_text(searchable, LS_FIELD_NOTE, link->note);
    add_text(searchable, LS_FIELD_NOTE, link->description);
    if (link->enrichment) {
        add_text(searchable, LS_FIELD_NOTE, link->enrichment->summary_short);
        add_text(searchable, LS_FIELD_ADDRESS, link->enrichment->summary_long);
    }
    if (link->content)
        add_content(searchable, link);
    add_states(searchable, link);
    return searchable;
}

LsSearchable *ls_searchable_annotation(const Ls__AnnotationAdded *annotation)
{
    LsSearchable *searchable = searchable_new(NULL);
    add_text(searchable, LS_FIELD_NOTE, annotation->note);
    add_text(searchable, LS_FIELD_NOTE, annotation->quote);
    return searchable;
}

/* No UTF-8 text holds the separator. */
void ls_searchable_describe(const LsSearchable *searchable, GString *out)
{
    g_string_append(out, *searchable->language);
    for (guint i = 0; i < searchable->texts->len; i++) {
        const LsFieldText *part = &g_array_index(searchable->texts, LsFieldText, i);
        g_string_append(g_string_append_c(g_string_append(out, "\xFF"), (char)part->field), part->text);
    }
    for (guint i = 0; i < searchable->facets->len; i++)
        g_string_append(g_string_append(out, "\xFF"), searchable->facets->pdata[i]);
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

/* What search sees of a link. */
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/findings.h"
#include "subjects/link/meaning.h"
#include "subjects/link/states.h"

static void add_address(LsSearchable *searchable, const char *url_norm)
{
    char *address = ls_searchable_address(url_norm);
    g_ptr_array_add(searchable->owned, address);
    ls_searchable_add(searchable, LS_FIELD_DETAILS, address);
    g_ptr_array_add(searchable->facets, ls_searchable_site(url_norm));
}

/* "application/pdf" is also "application" and "pdf". */
static void add_type(LsSearchable *searchable, const char *media_type)
{
    g_auto(GStrv) parts = g_strsplit_set(media_type, "/+", 3);
    ls_searchable_add_facet(searchable, LS_MARK_TYPE, media_type);
    for (char **part = parts; *part; part++)
        ls_searchable_add_facet(searchable, LS_MARK_TYPE, *part);
    if (g_str_has_suffix(media_type, "html") || g_str_has_suffix(media_type, "html+xml"))
        ls_searchable_add_facet(searchable, LS_MARK_TYPE, "article");
}

static void add_content(LsSearchable *searchable, const LsLink *link)
{
    const Ls__ContentFetched *content = link->content;
    g_autofree char *final_url = ls_url_normalize(content->final_url, NULL);
    if (final_url && g_strcmp0(final_url, link->url_norm) != 0)
        add_address(searchable, final_url);
    if (!g_str_equal(content->title, ls_link_title(link)))
        ls_searchable_add(searchable, LS_FIELD_TITLE, content->title);
    ls_searchable_add(searchable, LS_FIELD_DETAILS, content->author);
    ls_searchable_add(searchable, LS_FIELD_DETAILS, content->description);
    ls_searchable_add(searchable, LS_FIELD_TEXT, content->text_content);
    add_type(searchable, ls_text_or(content->media_type, "text/html"));
    searchable->page = link->page;
}

static void add_findings(LsSearchable *searchable, const LsLink *link)
{
    g_autoptr(GPtrArray) events = ls_link_findings(link);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        ls_searchable_add(searchable, LS_FIELD_NOTES, LS_PAYLOAD(FindingsReported, event)->title);
        ls_searchable_add(searchable, LS_FIELD_DETAILS, LS_PAYLOAD(FindingsReported, event)->text);
    }
}

LsSearchable *ls_link_searchable(const void *state)
{
    const LsLink *link = state;
    if (!link->url)
        return NULL;
    const char *language = link->enrichment ? link->enrichment->language : NULL;
    LsSearchable *searchable = ls_searchable_new(language, link->saved_at, link->modified_at);
    ls_searchable_add(searchable, LS_FIELD_TITLE, ls_link_title(link));
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        ls_searchable_add(searchable, LS_FIELD_TAGS, tag->name);
        g_ptr_array_add(searchable->facets, g_strconcat(LS_MARK_TAG, tag->identity, NULL));
    }
    if (link->upload && *link->title)
        ls_searchable_add(searchable, LS_FIELD_TITLE, link->upload->name);
    if (link->url_norm && link->kind == LS_ENTRY_LINK)
        add_address(searchable, link->url_norm);
    ls_searchable_add(searchable, LS_FIELD_NOTES, link->note);
    ls_searchable_add(searchable, LS_FIELD_NOTES, link->description);
    if (link->enrichment) {
        ls_searchable_add(searchable, LS_FIELD_NOTES, link->enrichment->summary_short);
        ls_searchable_add(searchable, LS_FIELD_DETAILS, link->enrichment->summary_long);
        ls_searchable_add_facet(searchable, LS_MARK_LANGUAGE, language);
    }
    add_findings(searchable, link);
    if (link->content)
        add_content(searchable, link);

    for (const LsLinkState *each = ls_link_states; each->name; each++)
        searchable->states |= each->holds && each->holds(link) ? ls_link_state_bit(each) : 0;
    searchable->belongs_to = link->alias_of;
    searchable->meaning = ls_link_meaning(link);
    g_ptr_array_add(searchable->owned, searchable->meaning);
    return searchable;
}

#include "extract/meta/metadata.h"

#include "extract/address.h"
#include "extract/html/entities.h"
#include "extract/meta/byline.h"
#include "extract/meta/date.h"
#include "extract/text.h"

enum {
    LONGEST_REDIRECT_DELAY = 10,
    LONGEST_REDIRECT_PAGE = 500, /* bytes of text */
};

GUri *ls_metadata_base(const LsDeclared *declared, const char *url)
{
    g_autoptr(GUri) own = ls_address_parse(NULL, url ? url : declared->meta[LS_META_CANONICAL]);
    GUri *base = ls_address_parse(own, declared->meta[LS_META_BASE]);
    return base ? base : g_steal_pointer(&own);
}

static char *primary_language(const char *tag)
{
    size_t length = 0;
    while (tag && g_ascii_isalpha(tag[length]))
        length++;
    return length == 2 || length == 3 ? g_ascii_strdown(tag, (gssize)length) : NULL;
}

/* The address in "0; url='/next'". NULL if there is none, or the delay is long enough to read the page. */
static char *refresh_target(const char *content)
{
    char *rest = NULL;
    if (g_ascii_strtod(content, &rest) > LONGEST_REDIRECT_DELAY || rest == content)
        return NULL;
    rest += strspn(rest, ";, ");
    if (g_ascii_strncasecmp(rest, "url", 3) == 0 && rest[3 + strspn(rest + 3, " ")] == '=')
        rest += 3 + strspn(rest + 3, " =");
    const char quote[] = { *rest == '\'' || *rest == '"' ? *rest : '\0', '\0' };
    rest += strlen(quote);
    return *rest ? g_strndup(rest, strcspn(rest, quote)) : NULL;
}

/* A refresh inside <noscript> is no way out of a page with text; link shorteners send one with none. */
static char *refresh_url(const LsDeclared *declared, const LsOutline *outline, GUri *base, const char *url)
{
    float most_text = declared->refresh_needs_no_script ? 0 : LONGEST_REDIRECT_PAGE;
    if (!declared->meta[LS_META_REFRESH] || outline->branches[0].size > most_text)
        return NULL;
    g_autofree char *reference = refresh_target(declared->meta[LS_META_REFRESH]);
    g_autofree char *target = ls_address_resolve(base, reference);
    g_autofree char *own = ls_address_resolve(NULL, url);
    return g_strcmp0(target, own) == 0 ? NULL : g_steal_pointer(&target);
}

static char *author_of(const LsDeclared *declared, const LsOutline *outline, const bool *kept)
{
    char *author = ls_byline_name(declared->linked.author);
    author = author ? author : ls_byline_name(declared->meta[LS_META_AUTHOR]);
    return author ? author : ls_byline_author(outline, kept);
}

static char *date_of(const LsDeclared *declared, const LsOutline *outline, const bool *kept, GUri *base)
{
    char *date = ls_date_find(declared->linked.published);
    date = date ? date : ls_date_find(declared->meta[LS_META_PUBLISHED]);
    date = date || !base ? date : ls_date_find(g_uri_get_path(base));
    return date ? date : ls_byline_date(outline, kept);
}

static const char *either(const char *first, const char *second)
{
    return first ? first : second;
}

/* Some sites escape it twice. */
static char *description_of(const LsDeclared *declared)
{
    const char *raw = declared->meta[LS_META_DESCRIPTION];
    if (!raw)
        return g_strdup(declared->linked.description);
    g_autofree char *decoded = ls_entities_decode((LsSpan){ raw, strlen(raw) });
    return ls_text_line(decoded, LS_TEXT_LINE_BYTES);
}

void ls_metadata_fill(LsArticle *article, const LsDeclared *declared, const LsOutline *outline,
                      const bool *kept, const char *url)
{
    char *const *meta = declared->meta;
    g_autoptr(GUri) base = ls_metadata_base(declared, url);
    ls_article_take(&article->author, author_of(declared, outline, kept));
    ls_article_take(&article->published, date_of(declared, outline, kept, base));
    ls_article_take(&article->site_name,
                    g_strdup(either(meta[LS_META_SITE_NAME], declared->linked.publisher)));
    ls_article_take(&article->description, description_of(declared));
    ls_article_take(&article->language, primary_language(meta[LS_META_LANGUAGE]));
    ls_article_take(&article->canonical_url, ls_address_resolve(base, meta[LS_META_CANONICAL]));
    ls_article_take(&article->image_url,
                    ls_address_resolve(base, either(meta[LS_META_IMAGE], declared->linked.image)));
    ls_article_take(&article->icon_url, ls_address_resolve(base, meta[LS_META_ICON]));
    ls_article_take(&article->keywords, g_strdup(either(declared->linked.keywords, meta[LS_META_KEYWORDS])));
    ls_article_take(&article->section, g_strdup(either(meta[LS_META_SECTION], declared->linked.section)));
    ls_article_take(&article->refresh_url, refresh_url(declared, outline, base, url));
}

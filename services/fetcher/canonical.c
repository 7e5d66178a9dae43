#include "services/fetcher/canonical.h"

#include "common/url.h"
#include "services/fetcher/landing.h"

#include <string.h>

/* A shorter text may be a site's own, under many titles. */
#define TELLING_WORDS 100

char *ls_canonical_claim(const LsArticle *article, const char *landed)
{
    /* A server never sees a route, so it gives all of them one text. */
    if (article->kind != LS_PAGE_ARTICLE || !*article->text || article->truncated || strchr(landed, '#'))
        return NULL;
    g_autofree char *canonical = ls_url_normalize(article->canonical_url, NULL);
    LsLanding relation = canonical ? ls_landing_judge(landed, canonical, article->title) : LS_LANDING_SAME;
    /* Some sites declare their front page everywhere, and some serve it for every retired address. */
    return relation == LS_LANDING_MOVED || relation == LS_LANDING_UNRELATED ? g_steal_pointer(&canonical)
                                                                            : NULL;
}

static char *site_of(const char *url_norm)
{
    static const char *const views[] = { "www.", "m.", "mobile.", "amp." };
    g_autofree char *host = ls_url_host(url_norm);
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        if (g_str_has_prefix(host, views[i]))
            return g_strdup(host + strlen(views[i]));
    return g_steal_pointer(&host);
}

/* An entry shows one copy for all its links, so another site's must not bring links or pictures of its own.
 */
static bool is_foreign(const char *landed, const char *canonical)
{
    g_autofree char *own = site_of(landed);
    g_autofree char *declared = site_of(canonical);
    return !g_str_equal(own, declared);
}

static char *describe(const LsArticle *article, const char *canonical, bool foreign)
{
    bool by_title = foreign || article->word_count < TELLING_WORDS;
    return g_strjoin("\f", canonical, by_title ? article->title : "", article->text,
                     foreign ? article->html : "", NULL);
}

bool ls_canonical_matches(const LsArticle *article, const char *landed, const LsArticle *original,
                          const char *canonical)
{
    bool foreign = is_foreign(landed, canonical);
    g_autofree char *own = describe(article, canonical, foreign);
    g_autofree char *other = describe(original, canonical, foreign);
    return !original->truncated && g_str_equal(own, other);
}

LsLinkId ls_canonical_likeness(const LsArticle *article, const char *landed, const char *canonical)
{
    g_autofree char *description = describe(article, canonical, is_foreign(landed, canonical));
    return ls_link_id(description);
}

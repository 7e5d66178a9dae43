#include "extract/article.h"

static const size_t string_offsets[] = {
    offsetof(LsArticle, title),         offsetof(LsArticle, author),      offsetof(LsArticle, published),
    offsetof(LsArticle, site_name),     offsetof(LsArticle, description), offsetof(LsArticle, language),
    offsetof(LsArticle, canonical_url), offsetof(LsArticle, image_url),   offsetof(LsArticle, refresh_url),
    offsetof(LsArticle, next_url),      offsetof(LsArticle, text),        offsetof(LsArticle, html),
    offsetof(LsArticle, keywords),      offsetof(LsArticle, section),     offsetof(LsArticle, icon_url),
};
G_STATIC_ASSERT(G_N_ELEMENTS(string_offsets) == LS_ARTICLE_STRINGS);

char **ls_article_string(const LsArticle *article, size_t index)
{
    return G_STRUCT_MEMBER_P(article, string_offsets[index]);
}

LsArticle *ls_article_new(void)
{
    LsArticle *article = g_new0(LsArticle, 1);
    for (size_t i = 0; i < LS_ARTICLE_STRINGS; i++)
        *ls_article_string(article, i) = g_strdup("");
    return article;
}

void ls_article_free(LsArticle *article)
{
    if (!article)
        return;
    for (size_t i = 0; i < LS_ARTICLE_STRINGS; i++)
        g_free(*ls_article_string(article, i));
    g_free(article);
}

void ls_article_take(char **field, char *value)
{
    if (!value)
        return;
    g_free(*field);
    *field = value;
}

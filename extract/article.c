#include "extract/article.h"

static const size_t string_offsets[] = {
    offsetof(LsArticle, title),         offsetof(LsArticle, author),      offsetof(LsArticle, published),
    offsetof(LsArticle, site_name),     offsetof(LsArticle, description), offsetof(LsArticle, language),
    offsetof(LsArticle, canonical_url), offsetof(LsArticle, image_url),   offsetof(LsArticle, refresh_url),
    offsetof(LsArticle, text),          offsetof(LsArticle, html),
};

LsArticle *ls_article_new(void)
{
    LsArticle *article = g_new0(LsArticle, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++)
        G_STRUCT_MEMBER(char *, article, string_offsets[i]) = g_strdup("");
    return article;
}

void ls_article_free(LsArticle *article)
{
    if (!article)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(string_offsets); i++)
        g_free(G_STRUCT_MEMBER(char *, article, string_offsets[i]));
    g_free(article);
}

void ls_article_take(char **field, char *value)
{
    if (!value)
        return;
    g_free(*field);
    *field = value;
}

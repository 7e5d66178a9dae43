#include "reader/wire.h"

#include "common/error.h"

#define DESCRIPTION "(msmsms)"
#define ANSWER "(msuubas)"

static GBytes *serialize(GVariant *floating)
{
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    return g_variant_get_data_as_bytes(value);
}

static GVariant *deserialize(const char *type, GBytes *frame)
{
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), frame, false));
}

GVariant *ls_wire_open(const char *type, GBytes *answer)
{
    g_autoptr(GVariant) value = deserialize(type, answer);
    return g_variant_is_normal_form(value) ? g_steal_pointer(&value) : NULL;
}

static char *valid_or_null(const char *text)
{
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

GBytes *ls_wire_pack_description(const LsDocument *document)
{
    g_autofree char *url = valid_or_null(document->url);
    g_autofree char *media_type = valid_or_null(document->media_type);
    g_autofree char *charset = valid_or_null(document->charset);
    return serialize(g_variant_new(DESCRIPTION, url, media_type, charset));
}

GVariant *ls_wire_unpack_description(GBytes *frame, LsDocument *document)
{
    GVariant *description = deserialize(DESCRIPTION, frame);
    g_variant_get(description, "(m&sm&sm&s)", &document->url, &document->media_type, &document->charset);
    return description;
}

GBytes *ls_wire_pack_answer(const LsArticle *article, const char *problem)
{
    if (!article) {
        g_autofree char *valid = valid_or_null(problem);
        return serialize(g_variant_new(ANSWER, valid, 0, 0, false, NULL));
    }
    GVariantBuilder strings = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (size_t i = 0; i < LS_ARTICLE_STRINGS; i++)
        g_variant_builder_add(&strings, "s", *ls_article_string(article, i));
    return serialize(
        g_variant_new(ANSWER, NULL, article->kind, article->word_count, article->truncated, &strings));
}

LsArticle *ls_wire_unpack_answer(GBytes *frame, GError **error)
{
    g_autoptr(GVariant) answer = deserialize(ANSWER, frame);
    g_autoptr(GVariant) strings = NULL;
    const char *problem = NULL;
    guint32 kind = 0;
    guint32 word_count = 0;
    gboolean truncated = false;
    g_variant_get(answer, "(m&suub@as)", &problem, &kind, &word_count, &truncated, &strings);
    if (problem || kind > LS_PAGE_EMPTY || g_variant_n_children(strings) != LS_ARTICLE_STRINGS) {
        ls_fail(error, LS_ERROR_INVALID, "%.500s", problem ? problem : "the reader's answer made no sense");
        return NULL;
    }

    LsArticle *article = ls_article_new();
    article->kind = kind;
    article->word_count = word_count;
    article->truncated = truncated;
    for (size_t i = 0; i < LS_ARTICLE_STRINGS; i++) {
        char *string = NULL;
        g_variant_get_child(strings, i, "s", &string);
        ls_article_take(ls_article_string(article, i), string);
    }
    return article;
}

#include "extract/garbled.h"

#include "extract/extract.h"

enum {
    UNREADABLE_ONE_IN = 4
};

LsArticle *ls_refuse_garbled(LsArticle *article, GError **error)
{
    if (!article || *article->refresh_url ||
        !ls_text_is_garbled(*article->text ? article->text : article->title, UNREADABLE_ONE_IN))
        return article;
    ls_article_free(article);
    g_set_error(
        error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNREADABLE,
        "the text is garbled, since the page names no encoding or a wrong one; save it from the browser");
    return NULL;
}

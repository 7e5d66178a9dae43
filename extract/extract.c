#include "extract/extract.h"

#include "extract/html/page.h"
#include "extract/text.h"

G_DEFINE_QUARK(ls - extract - error - quark, ls_extract_error)

LsArticle *ls_extract(const LsDocument *document, GError **error)
{
    g_autoptr(LsHtml) page = ls_html_parse(document);
    LsArticle *article = ls_article_new();
    guint title = ls_tree_find(page->tree, LS_TAG_TITLE);
    if (title)
        ls_article_take(&article->title, ls_tree_line(page->tree, title));

    GString *text = g_string_new(NULL);
    for (const LsBlock *block = page->blocks; block < page->blocks + page->block_count; block++)
        if (2 * block->link_bytes < block->length)
            g_string_append_len(text, ls_block_text(page, block), block->length + 1);
    article->truncated = ls_text_cut(text, LS_EXTRACT_MAX_OUTPUT) || page->truncated;
    ls_text_chomp(text, 0);
    article->word_count = ls_text_count_words(text->str, text->len);
    ls_article_take(&article->text, g_string_free(text, false));
    return article;
}

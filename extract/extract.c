#include "extract/extract.h"

#include "extract/address.h"
#include "extract/content/copy.h"
#include "extract/content/judge.h"
#include "extract/content/plain.h"
#include "extract/formats/formats.h"
#include "extract/garbled.h"
#include "extract/meta/kind.h"
#include "extract/meta/listing.h"
#include "extract/meta/metadata.h"
#include "extract/onward.h"
#include "extract/platforms/platforms.h"
#include "extract/platforms/script-data.h"
#include "extract/platforms/video.h"
#include "extract/text.h"
#include "extract/threads/posts.h"
#include "extract/threads/thread.h"

G_DEFINE_QUARK(ls_extract_error_quark, ls_extract_error)

enum {
    FEW_WORDS = 50
};

typedef LsConverted (*Converter)(const LsDocument *document, GError **error);

/* Cuts between tags and references, so that the reading copy ends in no stray fragment of one. */
static bool cut_markup(GString *markup, size_t limit)
{
    if (!ls_text_cut(markup, limit))
        return false;
    size_t end = markup->len;
    while (end > 0 && !strchr("<>", markup->str[end - 1]))
        end--;
    const char *reference = strrchr(markup->str + end, '&');
    if (end > 0 && markup->str[end - 1] == '<')
        g_string_truncate(markup, end - 1);
    else if (reference && !strchr(reference, ';'))
        g_string_truncate(markup, reference - markup->str);
    return true;
}

static void set_content(LsArticle *article, const LsOutline *outline, const bool *kept, const bool *in_text,
                        GUri *base)
{
    GString *text = ls_blocks_text(outline->page, in_text);
    GString *html = ls_copy_html(outline, kept, article->title, base, LS_EXTRACT_MAX_OUTPUT);
    article->truncated |= outline->page->truncated;
    article->truncated |= ls_text_cut(text, LS_EXTRACT_MAX_OUTPUT);
    article->truncated |= cut_markup(html, LS_EXTRACT_MAX_OUTPUT);
    article->word_count = 0;
    for (guint i = 0; i < outline->page->block_count; i++)
        article->word_count += in_text[i] ? outline->page->blocks[i].words : 0;
    ls_article_take(&article->text, g_string_free(text, false));
    ls_article_take(&article->html, g_string_free(html, false));
}

static char *title_of_converted(const LsHtml *page, const LsDeclared *declared)
{
    const char *title = declared->meta[LS_META_SHARED_TITLE] ? declared->meta[LS_META_SHARED_TITLE]
                                                             : declared->meta[LS_META_TITLE];
    for (guint i = 0; !title && i < page->block_count; i++)
        if (ls_tag_is_heading(ls_block_tag(page, &page->blocks[i])))
            return ls_tree_line(page->tree, page->blocks[i].container);
    return g_strdup(title);
}

static bool *keep_all(const LsHtml *page)
{
    return memset(g_new(bool, page->block_count + 1), true, page->block_count);
}

/* Reads UTF-8 markup that is content from end to end. */
static LsArticle *read_converted(const char *markup, size_t length, const char *url)
{
    g_autoptr(LsHtml) page =
        ls_html_parse(&(LsDocument){ .bytes = markup, .length = length, .charset = "utf-8" });
    g_auto(LsDeclared) declared = ls_declared_read(page);
    g_autoptr(LsOutline) outline = ls_outline_new(page, ls_model_builtin());
    g_autoptr(GUri) base = ls_metadata_base(&declared, url);
    g_autofree bool *kept = keep_all(page);

    LsArticle *article = ls_article_new();
    ls_article_take(&article->title, title_of_converted(page, &declared));
    ls_metadata_fill(article, &declared, outline, kept, url);
    set_content(article, outline, kept, kept, base);
    return article;
}

static void set_whole_content(LsArticle *article, const LsHtml *page, bool has_posts, GUri *base)
{
    g_autoptr(LsOutline) outline = ls_outline_new(page, ls_model_builtin());
    g_autofree bool *kept = keep_all(page);
    g_autofree bool *in_text = keep_all(page);
    if (has_posts)
        ls_posts_drop_repeats(outline, in_text);
    set_content(article, outline, kept, in_text, base);
}

/* A page that scripts would fill in may still carry its text for search engines. */
static GString *declared_body(const LsArticle *article, const LsDeclared *declared)
{
    const char *body = declared->linked.body;
    if (!body || strlen(body) < 2 * strlen(article->text))
        return NULL;
    g_auto(GStrv) lines = g_strsplit_set(body, "\n", -1);
    g_autofree char *markup = g_strjoinv("<p>", lines);
    return g_string_new(markup);
}

/* The content as markup, if it is in the page's data rather than its text. */
static GString *markup_from_data(LsArticle *article, const LsDocument *document, const LsDeclared *declared)
{
    GString *markup = ls_video_markup(document, declared, article);
    if (markup || article->word_count >= FEW_WORDS || declared->linked.paywalled)
        return markup;
    markup = declared_body(article, declared);
    bool is_of_goods =
        declared->linked.subject == LS_SUBJECT_PRODUCT || declared->linked.subject == LS_SUBJECT_COLLECTION;
    if (markup || is_of_goods || article->kind == LS_PAGE_TEASER)
        return markup;
    return ls_script_data_markup(document, article, article->kind == LS_PAGE_EMPTY);
}

static void use_data(LsArticle *article, const LsDocument *document, const LsDeclared *declared, GUri *base)
{
    g_autoptr(GString) markup = markup_from_data(article, document, declared);
    if (!markup)
        return;
    g_autoptr(LsHtml) page =
        ls_html_parse(&(LsDocument){ .bytes = markup->str, .length = markup->len, .charset = "utf-8" });
    set_whole_content(article, page, false, base);
    article->kind = *article->text ? LS_PAGE_ARTICLE : LS_PAGE_EMPTY;
}

static bool is_forum(const LsDeclared *declared, GUri *address)
{
    if (declared->linked.subject == LS_SUBJECT_THREAD)
        return true;
    const char *path = address ? g_uri_get_path(address) : "";
    return strstr(path, "/forum/") || strstr(path, "/forums/") || strstr(path, "/threads/");
}

/* The reviews of a product and the comments on a list are not what those pages are about. */
static bool may_be_thread(const LsJudgement *judgement, const LsDeclared *declared, GUri *address)
{
    return declared->linked.subject == LS_SUBJECT_THREAD ||
           (declared->linked.subject != LS_SUBJECT_PRODUCT && !ls_is_listing(judgement, declared, address));
}

/* The content by its platform's rule, or as a thread, or else as the model chose it. */
static void choose_content(LsArticle *article, const LsJudgement *judgement, const LsDeclared *declared,
                           GUri *base, GUri *address)
{
    g_autoptr(LsExcerpt) excerpt = ls_platform_excerpt(judgement->outline->page, article);
    if (!excerpt && may_be_thread(judgement, declared, address))
        excerpt = ls_thread_excerpt(judgement->outline, judgement->kept, is_forum(declared, address));
    if (excerpt)
        set_whole_content(article, ls_excerpt_finish(excerpt), excerpt->has_posts, base);
    else
        set_content(article, judgement->outline, judgement->kept, judgement->kept, base);
    article->kind = ls_kind_of(judgement, declared, address, article);
    /* Content that was found by its markup is no wall and no index, whatever the model kept. */
    if (excerpt && article->word_count > 0 && article->kind != LS_PAGE_TEASER)
        article->kind = excerpt->is_teaser ? LS_PAGE_TEASER : LS_PAGE_ARTICLE;
}

static LsArticle *read_html(const LsDocument *document)
{
    g_autoptr(LsHtml) page = ls_html_parse(document);
    g_auto(LsDeclared) declared = ls_declared_read(page);
    g_auto(LsJudgement) judgement = ls_judge(page, &declared, document->url, ls_model_builtin());
    g_autoptr(GUri) base = ls_metadata_base(&declared, document->url);

    LsArticle *article = ls_article_new();
    ls_article_take(&article->title,
                    g_strdup(judgement.title ? judgement.title : declared.meta[LS_META_TITLE]));
    ls_metadata_fill(article, &declared, judgement.outline, judgement.kept, document->url);
    g_autoptr(GUri) address = ls_address_parse(NULL, document->url ? document->url : article->canonical_url);
    choose_content(article, &judgement, &declared, base, address);
    use_data(article, document, &declared, base);
    ls_onward_fill(article, page, document, base);
    return article;
}

static bool is_html(const char *type)
{
    return !type || g_str_equal(type, "text/html") || g_str_equal(type, "application/xhtml+xml");
}

/* Servers often send a Markdown file as plain text. */
static bool is_named_markdown(const char *url)
{
    g_autofree char *path = url ? g_ascii_strdown(url, (gssize)strcspn(url, "?#")) : NULL;
    return path && (g_str_has_suffix(path, ".md") || g_str_has_suffix(path, ".markdown"));
}

static bool starts_as_pdf(const LsDocument *document)
{
    return document->length >= strlen("%PDF-") && memcmp(document->bytes, "%PDF-", strlen("%PDF-")) == 0;
}

/* NULL for a type that is not read, or needs no converting. */
static Converter converter_for(const LsDocument *document)
{
    const char *type = document->media_type;
    if (starts_as_pdf(document) || g_strcmp0(type, "application/pdf") == 0)
        return ls_convert_pdf;
    if (is_html(type))
        return NULL;
    if (g_str_has_suffix(type, "markdown") ||
        (g_str_equal(type, "text/plain") && is_named_markdown(document->url)))
        return ls_convert_markdown;
    return g_str_has_prefix(type, "text/") ? ls_convert_plain : NULL;
}

static LsArticle *read_other(const LsDocument *document, Converter convert, GError **error)
{
    LsConverted converted = convert(document, error);
    g_autoptr(GString) markup = converted.markup;
    if (!markup)
        return NULL;
    g_autoptr(LsArticle) article = read_converted(markup->str, markup->len, document->url);
    article->truncated |= converted.truncated;
    if (*article->text || *article->title)
        return g_steal_pointer(&article);
    g_set_error(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNSUPPORTED, "the document holds no text");
    return NULL;
}

LsArticle *ls_extract(const LsDocument *document, GError **error)
{
    if (document->length > LS_EXTRACT_MAX_INPUT) {
        g_set_error(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_TOO_LARGE, "the document is larger than %d MiB",
                    LS_EXTRACT_MAX_INPUT >> 20);
        return NULL;
    }
    LsDocument given = *document;
    given.bytes = given.length ? given.bytes : "";

    if (g_strcmp0(given.media_type, LS_MEDIA_TYPE_ARTICLE) == 0)
        return read_converted(given.bytes, given.length, given.url);
    Converter convert = converter_for(&given);
    if (convert)
        return ls_refuse_garbled(read_other(&given, convert, error), error);
    if (is_html(given.media_type))
        return ls_refuse_garbled(read_html(&given), error);
    g_autofree char *type = ls_text_line(given.media_type, 100);
    g_set_error(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNSUPPORTED,
                "there is no text to read in the media type \"%s\"", type ? type : "");
    return NULL;
}

#include "extract/platforms/platforms.h"

#include "extract/meta/date.h"
#include "extract/threads/posts.h"
#include "extract/threads/selector.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_REPLY = 64,
    PIXELS_PER_LEVEL = 40
};

/* A platform is known by its markup, not its host, so that mirrors, custom domains and saved files count.
 * All but the first two are selectors. */
typedef struct {
    const char *mark;    /* how some class or id starts: a quick test that spares other pages the search */
    const char *address; /* in some link, where other sites run the same software */
    const char *opening; /* the element around the article, or around the opening post; NULL for the page */
    const char *content; /* the parts of that to keep */
    const char *replies; /* the body of each later post */
    const char *indent;  /* holds a picture whose width says how deep a reply is */
    const char *clutter;
    const char *paywall; /* follows the opening where that is only the start */
    bool is_post;        /* the opening is set under its author and date */
} Platform;

static const Platform platforms[] = {
    /* Reddit, old */
    { .mark = "commentarea",
      .opening = ".thing.link",
      .content = ".title.outbound .usertext-body",
      .replies = ".usertext-body",
      .is_post = true },
    /* Reddit */
    { .mark = "t3_", .opening = "#t3_*", .content = ".md", .replies = "#t1_*.md", .is_post = true },
    /* Hacker News */
    { .mark = "fatitem",
      .opening = ".fatitem",
      .content = ".titleline .toptext .commtext",
      .replies = ".commtext",
      .indent = ".ind",
      .clutter = ".sitebit",
      .is_post = true },
    /* GitHub: a repository's README, a Markdown file or a gist */
    { .mark = "markdown-body entry-content",
      .content = ".markdown-body.entry-content",
      .clutter = ".anchor" },
    /* arXiv */
    { .mark = "abstract mathjax", .opening = "#abs", .content = ".abstract", .clutter = ".descriptor" },
    /* Substack */
    { .mark = "available-content",
      .opening = ".available-content",
      .content = ".body.markup",
      .clutter = ".subscription-widget-wrap .subscribe-widget .button-wrapper .captioned-button-wrap "
                 ".image-link-expand .header-anchor-parent .digestPostEmbed",
      .paywall = ".paywall" },
    /* Medium */
    { .mark = "pw-post-body-paragraph",
      .opening = "article",
      .content = "section",
      .clutter = ".speechify-ignore .pw-post-title" },
    /* Wikipedia */
    { .mark = "mw-content-text",
      .address = "wikipedia.org/wiki/",
      .opening = "#mw-content-text",
      .content = ".mw-parser-output #mw-subcategories #mw-pages",
      .clutter = ".mw-editsection .navbox .sidebar .hatnote .ambox .side-box .shortdescription .noprint "
                 ".mw-cite-backlink .toc .portalbox" },
};

/* The outermost matches of @selector from the node @first up to @end that hold anything. */
static GArray *find_all(const LsTree *tree, guint first, guint end, const char *selector)
{
    GArray *found = g_array_new(false, false, sizeof(guint));
    for (guint node = first; selector && node < end; node++) {
        if (!ls_selector_matches(tree, node, selector))
            continue;
        g_autofree char *text = ls_tree_line(tree, node);
        if (text)
            g_array_append_val(found, node);
        node = tree->nodes[node].end - 1;
    }
    return found;
}

static void address_by_indent(const LsTree *tree, GArray *posts, const char *indent)
{
    const char *authors[DEEPEST_REPLY] = { 0 };
    for (guint i = 0; i < posts->len; i++) {
        LsPost *post = &g_array_index(posts, LsPost, i);
        guint cell = ls_selector_find(tree, post->frame, indent);
        const char *width =
            cell && tree->nodes[cell].end > cell + 1 ? ls_tree_attr(tree, cell + 1, LS_ATTR_WIDTH) : NULL;
        gulong level = width ? strtoul(width, NULL, 10) / PIXELS_PER_LEVEL : 0;
        post->addressee = level > 0 && level <= DEEPEST_REPLY ? authors[level - 1] : NULL;
        if (level < DEEPEST_REPLY)
            authors[level] = post->author;
    }
}

static void add_replies(LsExcerpt *excerpt, const Platform *platform, const GArray *bodies, guint opening)
{
    /* The opening goes in as a post, so that no reply's frame reaches around it. */
    g_autoptr(GArray) all = g_array_prepend_val(g_array_copy((GArray *)bodies), opening);
    g_autoptr(GArray) posts = ls_posts_read(excerpt->source, all, all->len);
    if (platform->indent)
        address_by_indent(excerpt->source, posts, platform->indent);
    for (guint i = 1; i < posts->len; i++)
        ls_post_write(&g_array_index(posts, LsPost, i), excerpt);
}

static void add_opening_heading(LsExcerpt *excerpt, guint opening, guint body, LsArticle *article)
{
    g_auto(LsPost) post = { .body = body, .frame = opening };
    ls_post_sign(&post, excerpt->source);
    if (post.author)
        ls_post_write_heading(&post, excerpt);
    ls_article_take(&article->author, g_strdup(post.author));
    ls_article_take(&article->published, ls_date_find(post.date));
}

static LsExcerpt *apply(const Platform *platform, const LsTree *tree, LsArticle *article)
{
    guint opening = ls_selector_find(tree, 0, platform->opening), end = tree->nodes[opening].end;
    if (platform->opening && !opening)
        return NULL;
    g_autoptr(GArray) parts = find_all(tree, opening + 1, end, platform->content);
    g_autoptr(GArray) replies = find_all(tree, end, tree->count, platform->replies);
    if (parts->len + replies->len == 0)
        return NULL;

    LsExcerpt *excerpt = ls_excerpt_new(tree);
    excerpt->is_teaser = end < tree->count && ls_selector_matches(tree, end, platform->paywall);
    for (guint node = opening + 1; node < end; node++)
        excerpt->omitted[node] =
            tree->nodes[node].tag == LS_TAG_BUTTON || ls_selector_matches(tree, node, platform->clutter);
    if (platform->is_post && parts->len > 0)
        add_opening_heading(excerpt, opening, g_array_index(parts, guint, 0), article);
    for (guint i = 0; i < parts->len; i++)
        ls_excerpt_add(excerpt, g_array_index(parts, guint, i));
    if (replies->len > 0)
        add_replies(excerpt, platform, replies, opening);
    return excerpt;
}

/* A bit for each platform whose mark @names starts with. */
static guint marks_in(const char *names)
{
    guint marks = 0;
    if (!names || !*names)
        return 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++)
        if (names[0] == platforms[i].mark[0] && names[1] == platforms[i].mark[1])
            marks |= (guint)g_str_has_prefix(names, platforms[i].mark) << i;
    return marks;
}

LsExcerpt *ls_platform_excerpt(const LsHtml *page, LsArticle *article)
{
    const LsTree *tree = page->tree;
    guint marks = 0;
    for (guint node = 1; node < tree->count; node++)
        marks |= marks_in(ls_tree_attr(tree, node, LS_ATTR_CLASS)) |
                 marks_in(ls_tree_attr(tree, node, LS_ATTR_ID));

    const GString *values = tree->source.attributes.values;
    LsExcerpt *excerpt = NULL;
    for (size_t i = 0; !excerpt && i < G_N_ELEMENTS(platforms); i++) {
        const char *address = platforms[i].address;
        if (marks >> i & 1 && (!address || memmem(values->str, values->len, address, strlen(address))))
            excerpt = apply(&platforms[i], tree, article);
    }
    return excerpt;
}

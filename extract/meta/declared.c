#include "extract/meta/declared.h"

#include "extract/text.h"

/* For each field, the names that <meta> gives it, the most trusted first. */
static const char *const names[LS_META_COUNT][16] = {
    [LS_META_SHARED_TITLE] = { "citation_title", "og:title", "twitter:title", "dc.title", "title" },
    [LS_META_SITE_NAME] = { "og:site_name", "application-name", "citation_journal_title" },
    [LS_META_AUTHOR] = { "citation_author", "author", "parsely-author", "sailthru.author", "dc.creator",
                         "dcterms.creator", "byl", "article:author" },
    [LS_META_PUBLISHED] = { "article:published_time", "datePublished", "citation_publication_date",
                            "citation_date", "og:published_time", "parsely-pub-date", "sailthru.date",
                            "dc.date.issued", "dcterms.issued", "dcterms.created", "pubdate", "publishdate",
                            "publish-date", "dc.date", "date" },
    [LS_META_DESCRIPTION] = { "og:description", "description", "twitter:description", "dc.description" },
    [LS_META_LANGUAGE] = { "content-language", "og:locale", "dc.language" },
    [LS_META_CANONICAL] = { "og:url" },
    [LS_META_IMAGE] = { "og:image", "og:image:secure_url", "og:image:url", "twitter:image",
                        "twitter:image:src" },
    [LS_META_KEYWORDS] = { "article:tag", "citation_keywords", "news_keywords", "parsely-tags", "keywords" },
    [LS_META_SECTION] = { "article:section", "parsely-section" },
    [LS_META_TYPE] = { "og:type" },
    [LS_META_TIER] = { "article:content_tier" },
    [LS_META_REFRESH] = { "refresh" },
};

typedef struct {
    LsDeclared declared;
    guint ranks[LS_META_COUNT];
} Reader;

/* Rank 0 is for the elements made for the purpose, such as <title>; the names above follow. */
static void offer(Reader *reader, LsMeta field, guint rank, const char *value)
{
    char **held = &reader->declared.meta[field];
    g_autofree char *list = NULL;
    /* "article:tag" comes once for each keyword. */
    if (field == LS_META_KEYWORDS && *held && value && reader->ranks[field] == rank &&
        strlen(*held) + strlen(value) < LS_TEXT_LINE_BYTES / 2)
        value = list = g_strconcat(*held, ", ", value, NULL);
    else if (*held && reader->ranks[field] <= rank)
        return;
    char *line = ls_text_line(value, LS_TEXT_LINE_BYTES);
    if (line)
        reader->ranks[field] = rank;
    ls_article_take(held, line);
}

static void offer_named(Reader *reader, const char *name, const char *content)
{
    if (!name)
        return;
    for (LsMeta field = 0; field < LS_META_COUNT; field++)
        for (guint i = 0; names[field][i]; i++)
            if ((names[field][i][0] | 0x20) == (name[0] | 0x20) &&
                g_ascii_strcasecmp(names[field][i], name) == 0)
                offer(reader, field, i + 1, content);
}

static void read_meta(Reader *reader, const LsTree *tree, guint node)
{
    static const LsAttr keys[] = { LS_ATTR_PROPERTY, LS_ATTR_NAME, LS_ATTR_HTTP_EQUIV };
    const char *content = ls_tree_attr(tree, node, LS_ATTR_CONTENT);
    if (!reader->declared.meta[LS_META_REFRESH])
        reader->declared.refresh_needs_no_script =
            tree->nodes[tree->nodes[node].parent].tag == LS_TAG_NOSCRIPT;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        offer_named(reader, ls_tree_attr(tree, node, keys[i]), content);
    if (g_strcmp0(ls_tree_attr(tree, node, LS_ATTR_ITEMPROP), "datePublished") == 0)
        offer_named(reader, "datePublished", content);
}

/* Trimming leaves only these two kinds. A touch icon is large enough for a dense screen. */
static void read_link(Reader *reader, const LsTree *tree, guint node)
{
    const char *rel = ls_tree_attr(tree, node, LS_ATTR_REL), *href = ls_tree_attr(tree, node, LS_ATTR_HREF);
    if (!rel || strcasestr(rel, "canonical"))
        offer(reader, LS_META_CANONICAL, 0, href);
    else if (!strcasestr(rel, "mask") && href && !g_str_has_prefix(href, "data:"))
        offer(reader, LS_META_ICON, strcasestr(rel, "touch") ? 0 : 1, href);
}

LsDeclared ls_declared_read(const LsHtml *page)
{
    const LsTree *tree = page->tree;
    Reader reader = { .declared.linked = ls_linked_data_read(tree->source.linked_data) };
    offer(&reader, LS_META_LANGUAGE, 0, ls_tree_attr(tree, 0, LS_ATTR_LANG));
    for (guint node = 1; node < tree->count; node++) {
        switch (tree->nodes[node].tag) {
        case LS_TAG_TITLE:
            if (!reader.declared.meta[LS_META_TITLE])
                reader.declared.meta[LS_META_TITLE] = ls_tree_line(tree, node);
            break;
        case LS_TAG_BASE:
            offer(&reader, LS_META_BASE, 0, ls_tree_attr(tree, node, LS_ATTR_HREF));
            break;
        case LS_TAG_LINK:
            read_link(&reader, tree, node);
            break;
        case LS_TAG_META:
            read_meta(&reader, tree, node);
            break;
        default:
            break;
        }
    }
    return reader.declared;
}

void ls_declared_clear(LsDeclared *declared)
{
    for (LsMeta field = 0; field < LS_META_COUNT; field++)
        g_free(declared->meta[field]);
    ls_linked_data_clear(&declared->linked);
}

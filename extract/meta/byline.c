#include "extract/meta/byline.h"

#include "extract/meta/date.h"
#include "extract/text.h"

enum {
    BLOCKS_BEFORE = 14,
    BLOCKS_AFTER = 6,
    MOST_NODES = 2000,
    LONGEST_BYLINE = 120,
    MOST_WORDS_IN_A_NAME = 5
};

static const char *const openings[] = { "written by", "posted by", "published by", "by",   "author:",
                                        "von",        "par",       "por",          "door", "autor:" };

typedef struct {
    guint first, end; /* blocks */
    guint first_node, end_node;
} Region;

static Region find_region(const LsHtml *page, const bool *kept)
{
    guint start = 0;
    while (start < page->block_count && !kept[start])
        start++;
    if (start == page->block_count)
        return (Region){ 0 };
    guint first = start - MIN(start, BLOCKS_BEFORE), end = MIN(start + BLOCKS_AFTER, page->block_count);
    guint first_node = first ? page->blocks[first - 1].last : 0;
    return (Region){ first, end, first_node, MIN(page->blocks[end - 1].last, first_node + MOST_NODES) };
}

static char *short_line(const LsHtml *page, guint index)
{
    return page->blocks[index].length <= LONGEST_BYLINE ? ls_block_dup(page, &page->blocks[index]) : NULL;
}

static size_t opening_length(const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        size_t length = strlen(openings[i]);
        if (g_ascii_strncasecmp(text, openings[i], length) == 0 &&
            (text[length] == ' ' || text[length] == ':'))
            return length + 1;
    }
    return 0;
}

char *ls_byline_name(const char *text)
{
    static const char *const endings[] = { " | ", " on ", " am ", " · ", " • ",        " - ",
                                           " – ", " — ",  " / ",  "\n",  " Published", " Updated" };
    if (!text || strstr(text, "://"))
        return NULL;
    g_autofree char *name = g_strdup(text + opening_length(text));
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        char *ending = strstr(name, endings[i]);
        if (ending)
            *ending = '\0';
    }
    return ls_text_line(name, LS_TEXT_LINE_BYTES);
}

static char *shown_name(const char *text)
{
    g_autofree char *name = ls_byline_name(text);
    g_autofree char *date = ls_date_find(name);
    if (!name || date || !g_unichar_isalpha(g_utf8_get_char(name)) ||
        ls_text_count_words(name, strlen(name)) > MOST_WORDS_IN_A_NAME)
        return NULL;
    g_autofree char *folded = ls_text_fold(name);
    return g_str_has_suffix(folded, " by ") || strstr(folded, " author") || strstr(folded, " in ")
               ? NULL
               : g_steal_pointer(&name);
}

static bool attr_has(const LsTree *tree, guint node, LsAttr attr, const char *word)
{
    const char *value = ls_tree_attr(tree, node, attr);
    return value && strcasestr(value, word);
}

static bool is_author(const LsTree *tree, guint node)
{
    return attr_has(tree, node, LS_ATTR_REL, "author") || attr_has(tree, node, LS_ATTR_ITEMPROP, "author") ||
           attr_has(tree, node, LS_ATTR_HREF, "/author/") || attr_has(tree, node, LS_ATTR_CLASS, "author") ||
           attr_has(tree, node, LS_ATTR_CLASS, "byline") || attr_has(tree, node, LS_ATTR_CLASS, "username");
}

char *ls_byline_author(const LsOutline *outline, const bool *kept)
{
    const LsHtml *page = outline->page;
    Region region = find_region(page, kept);
    char *name = NULL;
    /* An element within the one that matched is more exact: the link in "By <a>Ann</a> in News". */
    for (guint node = region.first_node, end = region.end_node; node < end; node++) {
        if (outline->branches[node].blocks > 1 || !is_author(page->tree, node))
            continue;
        g_autofree char *line = ls_tree_line(page->tree, node);
        char *found = shown_name(line);
        end = found ? page->tree->nodes[node].end : end;
        ls_article_take(&name, found);
    }
    for (guint i = region.first; !name && i < region.end; i++) {
        g_autofree char *line = short_line(page, i);
        if (line && opening_length(line) && g_unichar_isupper(g_utf8_get_char(line + opening_length(line))))
            name = shown_name(line);
    }
    return name;
}

char *ls_byline_date(const LsOutline *outline, const bool *kept)
{
    const LsHtml *page = outline->page;
    Region region = find_region(page, kept);
    char *date = NULL;
    for (guint node = region.first_node; !date && node < region.end_node; node++)
        date = ls_date_find(ls_tree_attr(page->tree, node, LS_ATTR_DATETIME));
    for (guint i = region.first; !date && i < region.end; i++) {
        g_autofree char *line = short_line(page, i);
        date = ls_date_find(line);
    }
    return date;
}

/* rel="next" is as often a blog's next post, so it proves nothing. A part's address is this page's with the
 * next page number, and the link to it says no more than "2", "next" or "next page". */
#include "extract/next-part.h"

#include "extract/address.h"
#include "extract/html/entities.h"
#include "extract/text.h"

#include <string.h>

enum {
    HIGHEST_NUMBER = 99,
    LONGEST_LABEL = 60,
    MOST_LABEL_NODES = 8,
    MOST_CANDIDATES = 50,
    MOST_ANCESTORS = 4,
    HEAD_BYTES = 32 * 1024,
};

/* Each list has a space before and after every word. */
static const char page_words[] =
    " page pages seite página pagina strona sida side sayfa страница 下一页 下一頁"
    " 次のページ 次のページへ 次ページ ";
static const char next_words[] =
    " next continue continued reading on to go the of weiter nächste zur suivant suivante suite siguiente"
    " próxima seguinte successiva avanti volgende następna nästa sonraki далее следующая 次へ 다음 ";
/* As they stand before a number in an address. A bare "p" names a post as often as a page. */
static const char *const page_keys[] = { "pagenumber", "pagenum", "pageno", "paged", "pagina",
                                         "page",       "seite",   "strona", "pg",    "p" };

typedef enum {
    UNRELATED,
    COUNTED, /* the next number, of whatever is counted */
    PAGED,   /* the next number, in the place of a page's */
} Succession;

typedef struct {
    GPtrArray *own; /* the page's addresses, squeezed */
    const char *host;
    bool wanted[HIGHEST_NUMBER + 2]; /* the numbers that could come next */
    GUri *base;
} Search;

static void append_squeezed(GString *out, const char *start, const char *end)
{
    for (; start < end; start++)
        if (g_ascii_isalnum(*start))
            g_string_append_c(out, g_ascii_tolower(*start));
}

/* Moves *@at past the next number that could be a page's, and sets @start to its first digit. 0 at the end.
 */
static guint next_number(const char **at, const char **start)
{
    while (*(*at += strcspn(*at, "0123456789"))) {
        *start = *at;
        *at += strspn(*at, "0123456789");
        guint number = *at - *start <= 2 ? (guint)g_ascii_strtoull(*start, NULL, 10) : 0;
        if (number > 0)
            return number;
    }
    return 0;
}

static char *path_and_query(GUri *address)
{
    const char *query = g_uri_get_query(address);
    return g_strconcat(g_uri_get_path(address), query ? "?" : NULL, query, NULL);
}

static void add_own(Search *search, const char *place)
{
    GString *squeezed = g_string_new(NULL);
    append_squeezed(squeezed, place, strchr(place, '\0'));
    /* What follows a front page is older posts. */
    if (squeezed->len > 0)
        g_ptr_array_add(search->own, g_strdup(squeezed->str));
    g_string_free(squeezed, true);
    const char *start;
    for (guint number; (number = next_number(&place, &start));)
        search->wanted[number + 1] = true;
}

static bool is_own(const Search *search, const GString *head, size_t length, guint number, const char *tail)
{
    g_autoptr(GString) place = g_string_new_len(head->str, (gssize)length);
    if (number > 0)
        g_string_append_printf(place, "%u", number);
    append_squeezed(place, tail, strchr(tail, '\0'));
    return g_ptr_array_find_with_equal_func(search->own, place->str, g_str_equal, NULL);
}

static size_t page_key_length(const char *head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(page_keys); i++)
        if (g_str_has_suffix(head, page_keys[i]))
            return strlen(page_keys[i]);
    return 0;
}

/* How the address @place follows from the page's own, if @number, from @start to @tail, counts the pages.
 * @second is the number that the site gives to its second page. */
static Succession succession_at(const Search *search, const char *place, const char *start, const char *tail,
                                guint number, guint second)
{
    g_autoptr(GString) head = g_string_new(NULL);
    append_squeezed(head, place, start);
    size_t key = page_key_length(head->str);
    bool is_segment = head->len > 0 && start[-1] == '/' && (!*tail || g_str_equal(tail, "/"));
    if (number == second && key > 0 && is_own(search, head, head->len - key, 0, tail))
        return PAGED;
    if (is_own(search, head, head->len, number - 1, tail) ||
        (number == second && is_own(search, head, head->len, 0, tail)))
        return key > 1 || is_segment ? PAGED : COUNTED;
    return UNRELATED;
}

static Succession succession_of(const Search *search, const char *href, guint second, guint *number)
{
    g_autoptr(GUri) address =
        strlen(href) <= LS_TEXT_LINE_BYTES ? ls_address_parse(search->base, href) : NULL;
    if (!address || g_ascii_strcasecmp(g_uri_get_host(address), search->host) != 0)
        return UNRELATED;
    g_autofree char *place = path_and_query(address);
    Succession found = UNRELATED;
    for (const char *at = place, *start; !found && (*number = next_number(&at, &start));)
        found = *number >= second ? succession_at(search, place, start, at, *number, second) : UNRELATED;
    return strstr(place, "comment-page") ? UNRELATED : found;
}

static bool has_wanted_number(const Search *search, const char *href)
{
    const char *start;
    for (guint number; (number = next_number(&href, &start));)
        if (search->wanted[number])
            return true;
    return false;
}

typedef struct {
    bool names_page, says_more;
    guint number; /* the first in it */
} Label;

static Label read_label(const LsTree *tree, guint node)
{
    g_autofree char *line = ls_tree_line(tree, node);
    Label label = { .says_more = line && strlen(line) > LONGEST_LABEL };
    g_autofree char *folded = ls_text_fold(line && !label.says_more ? line : "");
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *padded = g_strconcat(" ", *word, " ", NULL);
        if (g_ascii_isdigit(**word))
            label.number = label.number ? label.number : (guint)g_ascii_strtoull(*word, NULL, 10);
        else if (strstr(page_words, padded))
            label.names_page = true;
        else if (**word && !strstr(next_words, padded))
            label.says_more = true;
    }
    return label;
}

static bool is_among_comments(const LsTree *tree, guint node)
{
    if (strstr(ls_tree_attr(tree, node, LS_ATTR_HREF), "#comment"))
        return true;
    for (int i = 0; i < MOST_ANCESTORS && node; i++, node = tree->nodes[node].parent) {
        const char *names[] = { ls_tree_attr(tree, node, LS_ATTR_CLASS),
                                ls_tree_attr(tree, node, LS_ATTR_ID) };
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++)
            if (names[j] && (g_str_has_prefix(names[j], "comment") || g_str_has_prefix(names[j], "review")))
                return true;
    }
    return false;
}

static bool leads_to_part(const Search *search, const LsTree *tree, guint node, Label label)
{
    guint number = 0;
    const char *href = ls_tree_attr(tree, node, LS_ATTR_HREF);
    if (is_among_comments(tree, node))
        return false;
    /* Only its label tells that a site counts from zero: "2" leads to ?page=1. */
    if (label.number && succession_of(search, href, 1, &number) == PAGED && label.number == number + 1)
        return true;
    Succession succession = succession_of(search, href, 2, &number);
    if (!succession || (label.number && label.number != number))
        return false;
    return succession == PAGED || label.number || label.names_page ||
           read_label(tree, tree->nodes[node].parent).names_page;
}

static char *linked_part(const Search *search, const LsTree *tree)
{
    for (guint node = 1, tried = 0; node < tree->count && tried < MOST_CANDIDATES; node++) {
        if (tree->nodes[node].tag != LS_TAG_A || tree->nodes[node].end > node + MOST_LABEL_NODES)
            continue;
        const char *href = ls_tree_attr(tree, node, LS_ATTR_HREF);
        if (!href || *href == '#' || !has_wanted_number(search, href))
            continue;
        Label label = read_label(tree, node);
        tried += !label.says_more;
        if (!label.says_more && leads_to_part(search, tree, node, label))
            return ls_address_resolve(search->base, href);
    }
    return NULL;
}

/* Where scripts draw the page numbers, a <link> is all that tells of them. The tree does not hold it. */
static char *declared_part(const Search *search, const LsDocument *document)
{
    static const char relation[] = "rel=\"next\"";
    size_t length = MIN(document->length, HEAD_BYTES);
    const char *found = memmem(document->bytes, length, relation, strlen(relation));
    const char *tag = found ? memrchr(document->bytes, '<', found - document->bytes) : NULL;
    LsScanner scanner = { tag, document->bytes + length };
    LsToken token;
    if (!tag || !ls_scan(&scanner, &token) || token.tag != LS_TAG_LINK || !ls_token_has(&token, LS_ATTR_HREF))
        return NULL;
    LsSpan value = token.values[LS_ATTR_HREF];
    g_autofree char *href =
        ls_entities_decode((LsSpan){ value.start, MIN(value.length, LS_TEXT_LINE_BYTES) });
    guint number = 0;
    return succession_of(search, href, 2, &number) == PAGED ? ls_address_resolve(search->base, href) : NULL;
}

static bool has_page_parameter(const char *query)
{
    for (const char *at = query, *start; next_number(&at, &start);)
        if (start > query && start[-1] == '=' && (!*at || *at == '&'))
            return true;
    return false;
}

/* A section with a long introduction can pass for an article, but its next page is more of a list. */
static bool is_section(const char *path)
{
    static const char *const folders[] = { "/category/", "/tag/", "/author/", "/collections/", "/browse/" };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (g_str_has_prefix(path, folders[i]))
            return true;
    return false;
}

char *ls_next_part(const LsHtml *page, const LsDocument *document, GUri *base)
{
    g_autoptr(GUri) address = ls_address_parse(NULL, document->url);
    if (!address || is_section(g_uri_get_path(address)))
        return NULL;
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    Search search = {
        .own = own, .host = g_uri_get_host(address), .wanted = { [1] = true, [2] = true }, .base = base
    };
    g_autofree char *place = path_and_query(address);
    add_own(&search, place);
    /* The address may have been saved with parameters that the site's own links lack. A later part's would
     * then lead back to the second. */
    if (g_uri_get_query(address) && !has_page_parameter(g_uri_get_query(address)))
        add_own(&search, g_uri_get_path(address));
    char *next = linked_part(&search, page->tree);
    return next ? next : declared_part(&search, document);
}

/* A running head or a page number stands apart at the top or bottom of its page, at a height where many
 * pages have one, and mostly in words that other pages repeat. Whatever is less sure than that stays. */
#include "extract/formats/pdf/layout.h"

#include <string.h>

typedef struct {
    guint index;
    guint band;            /* the first candidate at the same edge of the same page */
    bool stacked;          /* in one of two rows, which go or stay together */
    char *wording, *place; /* both with the height on the page */
} Candidate;

static bool is_page_number(const char *text)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(
            &pattern,
            g_regex_new("^[-–— ]*([Pp]age )?(\\d{1,4}|[ivx]{1,6})( ?(/|of) ?\\d+)?[-–— ]*$", 0, 0, NULL));
    return strlen(text) < 30 && g_regex_match(pattern, text, 0, NULL);
}

/* Without digits, which may count pages; but "Exercise 1" and "Exercise 2" are two headings. */
static char *wording_of(const LsPdfText *text, const LsPdfLine *line, const char *place)
{
    bool stands_out =
        ls_pdf_is_larger(line->size, text->body_size) || (line->bold && line->size >= text->body_size);
    if (stands_out && !strchr(line->text->str, '\t') && !is_page_number(line->text->str))
        return g_strconcat(place, line->text->str, NULL);
    GString *wording = g_string_new(place);
    for (const char *at = is_page_number(line->text->str) ? "" : line->text->str; *at; at++)
        if (!g_ascii_isdigit(*at) && !g_ascii_isspace(*at))
            g_string_append_c(wording, *at);
    return g_string_free(wording, false);
}

static int depth_of(const LsPdfLine *line, bool from_top)
{
    return from_top ? line->top : line->page_height - line->bottom;
}

static bool is_small_at_edge(const LsPdfText *text, const LsPdfLine *line, int depth)
{
    return depth < line->page_height / 25 && ls_pdf_is_larger(text->body_size, line->size);
}

/* Adds the lines in the outermost two rows of a page, if space or size parts them from the rest. */
static void add_candidates(GArray *candidates, const LsPdfText *text, guint start, guint end, bool from_top)
{
    int edge = G_MAXINT;
    for (guint i = start; i < end; i++)
        edge = MIN(edge, depth_of(ls_pdf_line(text, i), from_top));
    int band = edge + text->body_size * 3 / 2, reach = edge, rest = G_MAXINT;
    for (guint i = start; i < end; i++) {
        const LsPdfLine *line = ls_pdf_line(text, i);
        int depth = depth_of(line, from_top);
        if (depth < band)
            reach = MAX(reach, depth + line->bottom - line->top);
        else
            rest = MIN(rest, depth);
    }
    bool stacked = false;
    for (guint i = start; i < end; i++) {
        int depth = depth_of(ls_pdf_line(text, i), from_top);
        stacked |= depth < band && depth > edge + text->body_size * 3 / 4;
    }
    guint first = candidates->len;
    bool stands_apart = rest >= reach + text->body_size * 3 / 4;
    for (guint i = start; i < end; i++) {
        const LsPdfLine *line = ls_pdf_line(text, i);
        int depth = depth_of(line, from_top);
        if (depth >= band || depth > line->page_height / (from_top ? 7 : 5) ||
            line->size * 100 > text->body_size * 125)
            continue;
        if (!stands_apart && !is_small_at_edge(text, line, depth))
            continue;
        char *place = g_strdup_printf("%c%d:", from_top ? '^' : '_', depth / 4);
        Candidate candidate = { i, first, stacked && !is_small_at_edge(text, line, depth),
                                wording_of(text, line, place), place };
        g_array_append_val(candidates, candidate);
    }
}

static int count_of(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, key));
}

static void count(GHashTable *counts, char *key)
{
    g_hash_table_insert(counts, key, GINT_TO_POINTER(count_of(counts, key) + 1));
}

static void clear_candidate(void *candidate)
{
    g_free(((Candidate *)candidate)->wording);
    g_free(((Candidate *)candidate)->place);
}

static GArray *find_candidates(const LsPdfText *text, int *pages)
{
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    for (guint start = 0, end = 0; start < text->lines->len; start = end, ++*pages) {
        while (end < text->lines->len && ls_pdf_line(text, end)->page == ls_pdf_line(text, start)->page)
            end++;
        add_candidates(candidates, text, start, end, true);
        add_candidates(candidates, text, start, end, false);
    }
    return candidates;
}

/* What one page is enough to tell: a page number, or small type at the very top. */
static bool is_plainly_marginal(const LsPdfText *text, const LsPdfLine *line)
{
    return is_page_number(line->text->str) || is_small_at_edge(text, line, line->top);
}

static void remove_empty_lines(LsPdfText *text)
{
    LsPdfLine *lines = (LsPdfLine *)(void *)text->lines->data;
    guint kept = 0;
    for (guint i = 0; i < text->lines->len; i++)
        if (lines[i].text->len) {
            LsPdfLine dropped = lines[kept];
            lines[kept++] = lines[i];
            lines[i] = dropped;
        }
    g_array_set_size(text->lines, kept);
}

void ls_pdf_drop_margins(LsPdfText *text)
{
    int pages = 0;
    g_autoptr(GArray) found = find_candidates(text, &pages);
    const Candidate *candidates = (Candidate *)(void *)found->data;
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < found->len; i++) {
        count(counts, candidates[i].wording);
        count(places, candidates[i].place);
    }
    for (guint i = 0; i < found->len; i++)
        if (count_of(counts, candidates[i].wording) > 1)
            count(repeats, candidates[i].place);

    g_autofree bool *goes = g_new0(bool, found->len), *band_stays = g_new0(bool, found->len);
    for (guint i = 0; i < found->len; i++) {
        const LsPdfLine *line = ls_pdf_line(text, candidates[i].index);
        int repeated = count_of(repeats, candidates[i].place);
        bool is_running_place =
            repeated * 3 >= pages && repeated * 2 >= count_of(places, candidates[i].place);
        /* A head that names a short chapter comes only once, as does the foot of a first page. */
        bool is_repeated =
            count_of(counts, candidates[i].wording) > 1 ||
            (repeated > 3 && (candidates[i].place[0] == '^' ? line->page > 1 : repeated * 4 > pages * 3));
        goes[i] = (is_running_place && is_repeated) || count_of(counts, candidates[i].wording) > 3 ||
                  is_plainly_marginal(text, line);
        band_stays[candidates[i].band] |= !goes[i];
    }
    for (guint i = 0; i < found->len; i++)
        if (goes[i] && !(candidates[i].stacked && band_stays[candidates[i].band]))
            g_string_truncate(ls_pdf_line(text, candidates[i].index)->text, 0);
    remove_empty_lines(text);
}

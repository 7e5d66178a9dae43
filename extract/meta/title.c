#include "extract/meta/title.h"

#include "extract/text.h"

enum {
    MAX_HEADINGS = 6,
    MAX_PIECES = 6,
    MAX_TITLE_BYTES = 500
};

typedef enum {
    WINDOW,
    SHARED,
    HEADLINE,
    HEADING,
    SOURCE_COUNT
} Source;

/* What part of a source a candidate is. */
typedef enum {
    NO_PART,
    MIDDLE,
    END,
    START,
    WHOLE
} Part;

/* The firmest first. */
static const char *const separators[] = { " | ", "｜",  " :: ", " » ", " « ", " › ",  " • ",
                                          " · ", " / ", " — ",  " – ", " - ", " -- ", ": " };

typedef struct {
    LsWords words;
    Part parts[SOURCE_COUNT];
    guint firmest_inside, weakest_cut; /* positions in separators[], from 1 */
    guint pieces;
    bool names_site, cut_from_site;
    guint heading_rank;      /* from 1 */
    guint heading_node;      /* the heading that it is the whole of, or 0 */
    guint showings;          /* how many blocks say just this */
    guint block, prominence; /* of the most prominent of those */
} Candidate;

typedef struct {
    const LsOutline *outline;
    const LsDeclared *declared;
    GPtrArray *texts;
    GArray *candidates;
    LsWords sources[SOURCE_COUNT], address, description;
    char *site_keys[3];
    guint headings, heading_node; /* how many have been added, and the last */
    bool heading_agrees;
} Gatherer;

typedef struct {
    const char *start, *end;
    guint separator; /* the one after it */
    bool is_site;
} Piece;

/* "The Moss-Weekly" and "themossweekly.com" must compare alike. */
static char *site_key(const char *name)
{
    char *key = ls_text_fold(name ? name : ""), *to = key;
    for (const char *at = key; *at; at++)
        if (*at != ' ')
            *to++ = *at;
    *to = '\0';
    return key;
}

static char *host_key(const char *url)
{
    g_autofree char *host = NULL;
    if (url)
        g_uri_split(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL, NULL, &host, NULL, NULL, NULL,
                    NULL, NULL);
    if (!host)
        return site_key(NULL);
    char *name = g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
    name[strcspn(name, ".")] = '\0';
    return site_key(name);
}

static bool names_site(const Gatherer *gatherer, const Piece *piece)
{
    g_autofree char *text = g_strndup(piece->start, piece->end - piece->start);
    g_autofree char *key = site_key(text);
    for (size_t i = 0; i < G_N_ELEMENTS(gatherer->site_keys); i++) {
        const char *site = gatherer->site_keys[i];
        if (*site && strstr(key, site) && strlen(key) <= strlen(site) + strlen("com"))
            return true;
    }
    return false;
}

static guint separator_at(const char *at)
{
    for (guint i = 0; !g_ascii_isalnum(*at) && i < G_N_ELEMENTS(separators); i++)
        if (g_str_has_prefix(at, separators[i]))
            return i + 1;
    return 0;
}

static guint cut_pieces(const Gatherer *gatherer, const char *text, Piece pieces[MAX_PIECES])
{
    guint count = 0;
    for (const char *at = text; *at; count++) {
        Piece *piece = &pieces[count];
        *piece = (Piece){ .start = at };
        while (*at && (count == MAX_PIECES - 1 || !(piece->separator = separator_at(at))))
            at++;
        piece->end = at;
        piece->is_site = names_site(gatherer, piece);
        at += piece->separator ? strlen(separators[piece->separator - 1]) : 0;
    }
    return count;
}

/* Candidates with the same words are one, spelt as it first came. NULL for one without words. */
static Candidate *find_candidate(Gatherer *gatherer, const char *start, const char *end)
{
    Candidate fresh = { 0 };
    ls_words_of_text(&fresh.words, start, end - start);
    if (fresh.words.count == 0)
        return NULL;
    guint i = 0;
    while (i < gatherer->candidates->len &&
           g_array_index(gatherer->candidates, Candidate, i).words.digest != fresh.words.digest)
        i++;
    if (i == gatherer->candidates->len) {
        g_array_append_val(gatherer->candidates, fresh);
        g_ptr_array_add(gatherer->texts, g_strndup(start, end - start));
    }
    return &g_array_index(gatherer->candidates, Candidate, i);
}

static void add_run(Gatherer *gatherer, Source source, const Piece *pieces, guint count, guint first,
                    guint last)
{
    Candidate *candidate = find_candidate(gatherer, pieces[first].start, pieces[last].end);
    if (!candidate)
        return;
    bool starts = first == 0, ends = last == count - 1;
    Part part = MIDDLE + ends + 2 * starts;
    candidate->parts[source] = MAX(candidate->parts[source], part);
    candidate->pieces = last - first + 1;
    candidate->names_site = pieces[first].is_site || pieces[last].is_site;
    candidate->cut_from_site |= (!starts && pieces[first - 1].is_site) || (!ends && pieces[last + 1].is_site);
    candidate->weakest_cut =
        MAX(candidate->weakest_cut, MAX(starts ? 0 : pieces[first - 1].separator, pieces[last].separator));
    for (guint i = first; i < last; i++)
        if (!candidate->firmest_inside || pieces[i].separator < candidate->firmest_inside)
            candidate->firmest_inside = pieces[i].separator;
    if (source == HEADING && !candidate->heading_rank)
        candidate->heading_rank = gatherer->headings;
    if (source == HEADING && part == WHOLE)
        candidate->heading_node = gatherer->heading_node;
    gatherer->heading_agrees |= source != HEADING && candidate->parts[HEADING] == WHOLE;
}

static void add_source(Gatherer *gatherer, Source source, const char *line)
{
    g_autofree char *text = ls_text_line(line, MAX_TITLE_BYTES);
    if (!text)
        return;
    if (gatherer->sources[source].count == 0)
        ls_words_of_line(&gatherer->sources[source], text);
    Piece pieces[MAX_PIECES];
    guint count = cut_pieces(gatherer, text, pieces);
    for (guint first = 0; first < count; first++)
        for (guint last = first; last < count; last++)
            add_run(gatherer, source, pieces, count, first, last);
}

/* The <h1>s, or failing those the <h2>s, without the signs that link to them. */
static void add_headings(Gatherer *gatherer, LsTag tag)
{
    const LsHtml *page = gatherer->outline->page;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < page->block_count && gatherer->headings < MAX_HEADINGS; i++) {
        guint node = page->blocks[i].owner;
        for (int up = 0; up < 4 && page->tree->nodes[node].tag != tag; up++)
            node = page->tree->nodes[node].parent;
        const LsBranch *heading = &gatherer->outline->branches[node];
        if (page->tree->nodes[node].tag != tag || heading->first_block != i)
            continue;
        const LsBlock *last = &page->blocks[i + MIN(heading->blocks, 3) - 1];
        g_string_append_len(g_string_truncate(text, 0), ls_block_text(page, &page->blocks[i]),
                            last->start + last->length - page->blocks[i].start);
        ls_text_cut(text, MAX_TITLE_BYTES);
        gatherer->headings++;
        gatherer->heading_node = node;
        add_source(gatherer, HEADING, text->str);
    }
}

static void put_overlap(LsRow *row, const LsWords *words, const LsWords *others)
{
    ls_put_share(row, (float)ls_words_shared(words, others), others->count ? (float)words->count : 0);
    ls_put_share(row, (float)ls_words_shared(others, words), (float)others->count);
}

static void find_showings(const LsOutline *outline, Candidate *candidate)
{
    const LsHtml *page = outline->page;
    for (guint i = 0; i < page->block_count; i++) {
        if (outline->passages[i].words.digest != candidate->words.digest)
            continue;
        LsTag tag = ls_block_tag(page, &page->blocks[i]);
        guint prominence = ls_tag_is_heading(tag) ? 2 + LS_TAG_H6 - tag : 1;
        candidate->showings++;
        candidate->block = prominence > candidate->prominence ? i : candidate->block;
        candidate->prominence = MAX(prominence, candidate->prominence);
    }
}

/* How the page itself shows the candidate: in what element, and with how much prose after it. */
static void put_showing(LsRow *row, const LsOutline *outline, const Candidate *candidate)
{
    const LsHtml *page = outline->page;
    float prose = 0;
    for (guint i = candidate->block + 1;
         candidate->showings && i < MIN(candidate->block + 12, page->block_count); i++)
        prose += outline->passages[i].prose_size;
    const LsBranch *branch =
        &outline->branches[candidate->showings ? page->blocks[candidate->block].owner : 0];
    ls_put(row, (int)candidate->showings);
    ls_put(row, (int)candidate->prominence);
    ls_put_count(row, prose);
    ls_put_share(row, branch->link_size, candidate->showings ? branch->size : 0);
    ls_put_odds(row, branch->path_odds + branch->wrapper_odds);
    ls_put(row, ls_branch_is_in(branch, LS_IN_ARTICLE) + ls_branch_is_in(branch, LS_IN_MAIN));
    ls_put(row, ls_branch_is_in(branch, LS_IN_BRAND) + ls_branch_is_in(branch, LS_IN_NAV) +
                    ls_branch_is_in(branch, LS_IN_MARGIN));
}

/* The best claim of a declared title's other pieces. If two are shown, the site's name comes first. */
static void put_rivals(LsRow *row, const Gatherer *gatherer, const Candidate *candidate)
{
    guint prominence = 0, later_prominence = 0, words = 0;
    for (guint i = 0; i < gatherer->candidates->len; i++) {
        const Candidate *rival = &g_array_index(gatherer->candidates, Candidate, i);
        if (!(rival->parts[WINDOW] || rival->parts[SHARED]) || rival->names_site ||
            2 * ls_words_shared(&rival->words, &candidate->words) > candidate->words.count)
            continue;
        prominence = MAX(prominence, rival->prominence);
        later_prominence = MAX(later_prominence, rival->block > candidate->block ? rival->prominence : 0);
        words = MAX(words, rival->words.count);
    }
    ls_put(row, (int)prominence);
    ls_put(row, (int)later_prominence);
    ls_put_share(row, (float)words, (float)(words + candidate->words.count));
}

static void describe(LsRow *row, const void *data, guint index)
{
    const Gatherer *gatherer = data;
    const Candidate *candidate = &g_array_index(gatherer->candidates, Candidate, index);
    int agreeing = 0;
    for (Source source = 0; source < SOURCE_COUNT; source++) {
        ls_put(row, candidate->parts[source]);
        put_overlap(row, &candidate->words, &gatherer->sources[source]);
        agreeing += candidate->parts[source] >= START;
    }
    ls_put(row, agreeing);
    ls_put(row, (int)candidate->words.count);
    ls_put(row, (int)candidate->pieces);
    ls_put(row, candidate->firmest_inside ? (int)candidate->firmest_inside : G_MAXUINT8);
    ls_put(row, (int)candidate->weakest_cut);
    ls_put(row, candidate->names_site);
    ls_put(row, candidate->cut_from_site);
    ls_put(row, (int)candidate->heading_rank);
    put_overlap(row, &candidate->words, &gatherer->address);
    put_overlap(row, &candidate->words, &gatherer->description);
    put_showing(row, gatherer->outline, candidate);
    put_rivals(row, gatherer, candidate);

    put_overlap(row, &gatherer->sources[HEADING], &gatherer->sources[WINDOW]);
    ls_put(row, (int)gatherer->sources[HEADING].count);
    ls_put(row, (int)gatherer->headings);
    ls_put(row, gatherer->heading_agrees);
    ls_put(row, gatherer->declared->linked.subject);
}

/* Many labels keep the site's name, but here it stays only if nothing else will do. The same goes for a
 * window title that nothing bears out: an application may have one for all its pages. */
static bool is_doubtful(const Gatherer *gatherer, const Candidate *candidate)
{
    const LsWords *shared = &gatherer->sources[SHARED];
    bool stands_alone = !candidate->parts[HEADING] && !candidate->parts[HEADLINE] &&
                        ls_words_shared(&candidate->words, shared) == 0;
    return candidate->names_site || (stands_alone && shared->count > 0);
}

/* What stands before a colon is only the start of a title. */
static bool is_declared(const Candidate *candidate)
{
    Part part = MAX(candidate->parts[WINDOW], MAX(candidate->parts[SHARED], candidate->parts[HEADLINE]));
    bool cut_at_colon = candidate->weakest_cut == separator_at(": ");
    return !candidate->names_site && (part == WHOLE || (part == START && !cut_at_colon));
}

/* A heading may hold a badge, a date or a tooltip in an element of its own. If the page declares the rest as
 * its title, this is the index of that; otherwise it is @index. */
static guint find_bare(const Gatherer *gatherer, guint index)
{
    guint heading = g_array_index(gatherer->candidates, Candidate, index).heading_node;
    if (!heading)
        return index;
    LsWords own;
    ls_words_of_own_text(&own, gatherer->outline->page->tree, heading);
    for (guint i = 0; i < gatherer->candidates->len; i++) {
        const Candidate *bare = &g_array_index(gatherer->candidates, Candidate, i);
        if (bare->words.digest == own.digest && is_declared(bare))
            return i;
    }
    return index;
}

LsTitles ls_titles_gather(const LsOutline *outline, const LsDeclared *declared, const char *url)
{
    const char *address = declared->meta[LS_META_CANONICAL] ? declared->meta[LS_META_CANONICAL] : url;
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    Gatherer gatherer = {
        .outline = outline,
        .declared = declared,
        .texts = g_ptr_array_new_with_free_func(g_free),
        .candidates = candidates,
        .site_keys = { site_key(declared->meta[LS_META_SITE_NAME]), site_key(declared->linked.publisher),
                       host_key(address) },
    };
    ls_words_of_line(&gatherer.address, address);
    ls_words_of_line(&gatherer.description, declared->meta[LS_META_DESCRIPTION]);

    add_headings(&gatherer, LS_TAG_H1);
    add_source(&gatherer, SHARED, declared->meta[LS_META_SHARED_TITLE]);
    add_source(&gatherer, WINDOW, declared->meta[LS_META_TITLE]);
    add_source(&gatherer, HEADLINE, declared->linked.headline);
    if (candidates->len == 0)
        add_headings(&gatherer, LS_TAG_H2);

    LsTitles titles = { gatherer.texts, ls_table_new(candidates->len), g_new(bool, candidates->len),
                        g_new(guint, candidates->len) };
    for (guint i = 0; i < candidates->len; i++) {
        find_showings(outline, &g_array_index(candidates, Candidate, i));
        titles.doubtful[i] = is_doubtful(&gatherer, &g_array_index(candidates, Candidate, i));
        titles.bare[i] = find_bare(&gatherer, i);
    }
    ls_table_extend(titles.table, describe, &gatherer);
    for (size_t i = 0; i < G_N_ELEMENTS(gatherer.site_keys); i++)
        g_free(gatherer.site_keys[i]);
    return titles;
}

void ls_titles_clear(LsTitles *titles)
{
    g_ptr_array_unref(titles->texts);
    g_free(titles->table);
    g_free(titles->doubtful);
    g_free(titles->bare);
}

LsTitle ls_titles_choose(const LsTitles *titles, const LsModel *model)
{
    if (titles->texts->len == 0)
        return (LsTitle){ 0 };
    g_autofree float *chances = ls_model_predict(model, LS_FOREST_TITLE, titles->table);
    guint best = 0;
    for (guint i = 0; i < titles->texts->len; i++) {
        chances[i] /= titles->doubtful[i] ? 5 : 1;
        best = chances[i] > chances[best] ? i : best;
    }
    return (LsTitle){ titles->texts->pdata[best], titles->texts->pdata[titles->bare[best]] };
}

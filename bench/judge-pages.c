/* Makes up a later version of each page in several ways, and says how many would be held back.
 * Usage: lifestream extract --json PAGE.html... | judge-pages */
#include "common/json.h"
#include "services/fetcher/succession.h"

#include <stdio.h>

#define ADDRESS "https://example.com/p/8231"
#define FEWEST_WORDS 100
#define FARTHEST_STRANGER 50

typedef struct {
    const char *title;
    char **words;
    guint count;
} Page;

typedef struct {
    GString *before, *after;
} Pair;

static void append(GString *text, const Page *page, guint from, guint to)
{
    for (guint i = from; i < to; i++)
        g_string_append_c(g_string_append(text, page->words[i]), ' ');
}

static void sell(const Page *page, const Page *stranger, Pair pair)
{
    append(pair.before, page, 0, page->count);
    append(pair.after, stranger, 0, stranger->count);
}

static void sell_with_heading(const Page *page, const Page *stranger, Pair pair)
{
    g_string_append_printf(pair.after, "%s\n\n", page->title);
    sell(page, stranger, pair);
}

static void reword(const Page *page, const Page *stranger, Pair pair)
{
    append(pair.before, page, 0, page->count);
    for (guint i = 0; i < page->count; i++)
        g_string_append_printf(pair.after, "%s ",
                               i % 3 ? page->words[i] : stranger->words[i % stranger->count]);
}

static void extend(const Page *page, const Page *stranger, Pair pair)
{
    append(pair.before, page, 0, page->count / 3);
    append(pair.after, page, 0, page->count);
}

static void replace_half(const Page *page, const Page *stranger, Pair pair)
{
    append(pair.before, page, 0, page->count * 2 / 3);
    append(pair.after, page, page->count / 3, page->count);
}

static void replace_all(const Page *page, const Page *stranger, Pair pair)
{
    append(pair.before, page, 0, page->count / 2);
    append(pair.after, page, page->count / 2, page->count);
}

static const struct {
    const char *name;
    void (*make)(const Page *page, const Page *stranger, Pair pair);
} changes[] = {
    { "another site's text", sell },
    { "the same, with the title as its heading", sell_with_heading },
    { "every third word changed", reword },
    { "three times as long", extend },
    { "half of the text replaced", replace_half },
    { "all of the text replaced", replace_all },
};

static bool is_held(const char *title, Pair pair)
{
    Ls__ContentFetched shown = LS__CONTENT_FETCHED__INIT;
    shown.title = (char *)title;
    shown.outcome = (char *)"ok";
    shown.final_url = (char *)ADDRESS;
    Ls__ContentFetched fresh = shown;
    shown.text_content = pair.before->str;
    fresh.text_content = pair.after->str;
    return ls_succession_judge(&(LsLink){ .url_norm = (char *)ADDRESS }, &shown, &fresh) != LS_HOLD_NONE;
}

static Page page_of(const json_t *article)
{
    char **words = g_strsplit_set(ls_json_text(article, "text"), " \n", -1);
    return (Page){ ls_json_text(article, "title"), words, g_strv_length(words) };
}

static bool agree(const json_t *article, const json_t *other, const char *key)
{
    return g_strcmp0(ls_json_text(article, key), ls_json_text(other, key)) == 0;
}

/* One of another site, and in the same language if any is near. */
static const json_t *find_stranger(const json_t *articles, size_t index)
{
    const json_t *article = json_array_get(articles, index), *other = NULL;
    size_t count = json_array_size(articles);
    for (size_t step = 0; step < FARTHEST_STRANGER; step++) {
        other = json_array_get(articles, (index + count / 3 + step) % count);
        if (agree(article, other, "language") && !agree(article, other, "site_name"))
            break;
    }
    return other;
}

int main(void)
{
    g_autoptr(json_t) articles = json_array();
    for (json_t *article; (article = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(article))
        if (ls_json_text(article, "title") && ls_json_int(article, "word_count") >= FEWEST_WORDS)
            json_array_append(articles, article);
    size_t count = json_array_size(articles);
    guint held[G_N_ELEMENTS(changes)] = { 0 };
    for (size_t i = 0; i < count; i++) {
        Page page = page_of(json_array_get(articles, i)), stranger = page_of(find_stranger(articles, i));
        for (size_t j = 0; j < G_N_ELEMENTS(changes); j++) {
            g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
            changes[j].make(&page, &stranger, (Pair){ before, after });
            held[j] += is_held(page.title, (Pair){ before, after });
        }
        g_strfreev(page.words);
        g_strfreev(stranger.words);
    }
    for (size_t j = 0; j < G_N_ELEMENTS(changes); j++)
        printf("%5.1f%% of %zu held back: %s\n", 100.0 * held[j] / (double)MAX(count, 1), count,
               changes[j].name);
    return 0;
}

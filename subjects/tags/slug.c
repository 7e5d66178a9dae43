/* Slugs and keys are stored, so a change to either function needs a rebuild of the state. */
#include "subjects/tags/slug.h"

#include <stdbool.h>
#include <string.h>

/* Shorter words that end in "s" are mostly acronyms: aws, css, dns, ios. */
#define SHORTEST_PLURAL 4

/* Plurals that no rule gives, and words that only look like the plural of another. */
static const struct {
    const char *word;
    const char *key;
} irregular[] = {
    { "analyses", "analysi" }, { "canvas", "canvas" }, { "children", "child" }, { "https", "https" },
    { "indices", "index" },    { "knives", "knife" },  { "leaves", "leaf" },    { "matrices", "matrix" },
    { "men", "man" },          { "mice", "mouse" },    { "mouse", "mouse" },    { "news", "news" },
    { "quizzes", "quiz" },     { "shelves", "shelf" }, { "teeth", "tooth" },    { "wolves", "wolf" },
    { "women", "woman" },
};

static bool is_invisible(gunichar c)
{
    bool selects_variant = c >= 0xFE00 && c <= 0xFE0F;
    return selects_variant || g_unichar_type(c) == G_UNICODE_FORMAT;
}

static bool separates_words(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return type == G_UNICODE_DASH_PUNCTUATION || type == G_UNICODE_CONTROL || g_unichar_isspace(c);
}

/* Leaves only ASCII separators, so that the rest of the work can go by bytes. */
static char *fold_unicode(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *decomposed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    g_autofree char *folded = g_utf8_casefold(decomposed, -1);
    g_autoptr(GString) visible = g_string_sized_new(strlen(folded));
    for (const char *p = folded; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_unichar_tolower(g_utf8_get_char(p)); /* GLib's folding swaps Cherokee's cases */
        if (!is_invisible(c))
            g_string_append_unichar(visible, separates_words(c) ? ' ' : c);
    }
    return g_utf8_normalize(visible->str, -1, G_NORMALIZE_NFKC);
}

char *ls_tag_slug(const char *name)
{
    char *slug = g_str_is_ascii(name) ? g_strdup(name) : fold_unicode(name);
    char *end = slug;
    bool gap = false;
    for (const char *p = slug; *p; p++) {
        guchar c = *p;
        if (c <= ' ' || c == '-' || c == '_' || c == 0x7F) {
            gap = end > slug;
        } else if (c != '#' || end > slug) {
            if (gap)
                *end++ = '-';
            *end++ = (char)(g_ascii_isupper(c) ? c - 'A' + 'a' : c);
            gap = false;
        }
    }
    *end = '\0';
    return slug;
}

/* Drops the last letter of a long enough @word if the word ends in @suffix. */
static bool shorten(char *word, const char *suffix)
{
    size_t length = strlen(word);
    if (length < SHORTEST_PLURAL || !g_str_has_suffix(word, suffix))
        return false;
    word[length - 1] = '\0';
    return true;
}

/* Spelling cannot tell "caches" from "batches" or "movies" from "cities", so the singular is cut
 * to meet the plural. The result need not be a word. */
static void fold_regular_plural(char *word)
{
    static const char *const silent_e[] = { "che", "she", "sse", "xe", "oe" };
    if (!g_str_has_suffix(word, "ss"))
        shorten(word, "s");
    if (shorten(word, "ie"))
        word[strlen(word) - 1] = 'y';
    else if (shorten(word, "use"))
        shorten(word, "s");
    for (size_t i = 0; i < G_N_ELEMENTS(silent_e); i++)
        shorten(word, silent_e[i]);
}

char *ls_tag_key(const char *name)
{
    g_autofree char *slug = ls_tag_slug(name);
    char *gap = strrchr(slug, '-');
    char *word = gap ? gap + 1 : slug;
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++) {
        if (*word == *irregular[i].word && g_str_equal(word, irregular[i].word)) {
            *word = '\0';
            return g_strconcat(slug, irregular[i].key, NULL);
        }
    }
    fold_regular_plural(word);
    return g_steal_pointer(&slug);
}

#include "subjects/words/stem.h"

#include <libstemmer.h>
#include <string.h>

const char *const ls_stem_languages[] = { "en", "ar", "ca", "da", "de", "el", "es", "fi", "fr", "hu", "id",
                                          "it", "lt", "nl", "no", "pt", "ro", "ru", "sv", "tr", NULL };

static void free_stemmers(void *data)
{
    g_autofree struct sb_stemmer **stemmers = data;
    for (size_t i = 0; ls_stem_languages[i]; i++)
        sb_stemmer_delete(stemmers[i]);
}

/* A stemmer works in a buffer of its own, so each thread has its set. */
static struct sb_stemmer *stemmer_for(const char *const *language)
{
    static GPrivate own = G_PRIVATE_INIT(free_stemmers);
    struct sb_stemmer **stemmers = g_private_get(&own);
    if (!stemmers) {
        stemmers = g_new0(struct sb_stemmer *, G_N_ELEMENTS(ls_stem_languages));
        g_private_set(&own, (void *)stemmers);
    }
    struct sb_stemmer **stemmer = &stemmers[language - ls_stem_languages];
    if (!*stemmer)
        *stemmer = sb_stemmer_new(*language, NULL);
    if (!*stemmer)
        g_error("libstemmer has no stemmer for \"%s\"", *language);
    return *stemmer;
}

const char *const *ls_stem_language(const char *language)
{
    for (const char *const *known = ls_stem_languages; language && *known; known++)
        if (g_str_equal(*known, language))
            return known;
    return ls_stem_languages;
}

LsStem ls_stem(const char *const *language, const char *word)
{
    struct sb_stemmer *stemmer = stemmer_for(language);
    const sb_symbol *letters = sb_stemmer_stem(stemmer, (const sb_symbol *)word, (int)strlen(word));
    size_t length = letters ? (size_t)sb_stemmer_length(stemmer) : 0;

    LsStem stem;
    if (length == 0 || length > LS_WORD_MAX_BYTES)
        g_strlcpy(stem.text, word, LS_WORD_MAX_BYTES + 1);
    else
        *(char *)mempcpy(stem.text, letters, length) = '\0';
    return stem;
}

static size_t core_length(const LsStem *stem)
{
    size_t length = strlen(stem->text);
    return length <= 2 ? length : MAX((size_t)(g_utf8_prev_char(stem->text + length) - stem->text), 2);
}

char *ls_stem_core(const LsStem *stem)
{
    return g_strndup(stem->text, core_length(stem));
}

bool ls_stem_drops_prefixes(const char *const *language)
{
    return g_str_equal(*language, "ar") || g_str_equal(*language, "id");
}

bool ls_stem_is_of(const LsStem *stem, const char *const *language, const char *word)
{
    size_t length = core_length(stem);
    bool has_core = strncmp(word, stem->text, length) == 0 ||
                    (ls_stem_drops_prefixes(language) && memmem(word, strlen(word), stem->text, length));
    return has_core && g_str_equal(ls_stem(language, word).text, stem->text);
}

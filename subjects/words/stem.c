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
    char *end = stem.text;
    if (language != ls_stem_languages)
        end = stpcpy(stpcpy(stpcpy(end, ":"), *language), ":");
    if (length == 0 || length > LS_WORD_MAX_BYTES)
        g_strlcpy(end, word, LS_WORD_MAX_BYTES + 1);
    else
        *(char *)mempcpy(end, letters, length) = '\0';
    return stem;
}

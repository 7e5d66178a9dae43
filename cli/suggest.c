#include "cli/suggest.h"

#include <stdbool.h>
#include <string.h>

#define LONGEST 40
#define MOST_OFFERED 3
#define FAR G_MAXUINT

/* Letters added, dropped, changed, or swapped with the next. */
static guint count_slips(const char *a, size_t a_length, const char *b, size_t b_length)
{
    guint slips[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = (guint)(i + j);
                continue;
            }
            guint fewest = slips[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            fewest = MIN(fewest, MIN(slips[i - 1][j], slips[i][j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            slips[i][j] = swapped ? MIN(fewest, slips[i - 2][j - 2] + 1) : fewest;
        }
    }
    return slips[a_length][b_length];
}

/* The dashes before an option say nothing about which one it is. */
static guint distance(const char *typed, const char *word)
{
    typed += strspn(typed, "-");
    word += strspn(word, "-");
    size_t length = strlen(typed);
    if (length > LONGEST || strlen(word) > LONGEST)
        return FAR;
    guint slips = count_slips(typed, length, word, strlen(word));
    if (length >= 3 && g_str_has_prefix(word, typed))
        return MIN(slips, 1);
    return slips <= (length >= 6 ? 2 : length >= 2) ? slips : FAR;
}

char *ls_suggest(const char *typed, const char *const *words)
{
    if (g_strv_contains(words, typed))
        return NULL;
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    guint best = FAR;
    for (const char *const *word = words; *word; word++)
        best = MIN(best, distance(lower, *word));
    if (best == FAR)
        return NULL;

    GString *offer = g_string_new(NULL);
    for (int offered = 0; *words && offered < MOST_OFFERED; words++)
        if (distance(lower, *words) == best)
            g_string_append_printf(offer, "%s\"%s\"", offered++ > 0 ? " or " : "", *words);
    return g_string_free(offer, FALSE);
}

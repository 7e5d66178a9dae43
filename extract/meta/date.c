#include "extract/meta/date.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_YEAR = 1900,
    LAST_YEAR = 2100,
    LONGEST_GAP = 5,
    SHORTEST_NAME = 3
};

/* In English, German, French, Spanish, Italian, Portuguese, Dutch and the Scandinavian languages. A name that
 * is the start of another, as "mai" is of "maio", is left out. */
static const char *const months[12][8] = {
    { "january", "januari", "jänner", "janvier", "enero", "gennaio", "janeiro" },
    { "february", "februari", "février", "fevrier", "febrero", "febbraio", "fevereiro" },
    { "march", "märz", "mars", "marzo", "março", "maart", "marts" },
    { "aprile", "avril", "abril" },
    { "mayo", "maggio", "maio", "mei", "maj" },
    { "june", "junio", "juin", "giugno", "junho" },
    { "july", "julio", "juillet", "luglio", "julho" },
    { "augustus", "augusti", "août", "agosto" },
    { "september", "septembre", "septiembre", "settembre", "setembro" },
    { "october", "oktober", "octobre", "octubre", "ottobre", "outubro" },
    { "november", "novembre", "noviembre", "novembro" },
    { "december", "dezember", "décembre", "decembre", "diciembre", "dicembre", "dezembro", "desember" },
};

/* A number, or the name of a month. */
typedef struct {
    const char *start, *end;
    int value;
    bool is_name;
} Part;

/* A name may be cut short, but "market" and "outlook" name no month. */
static int month_named(const char *word, size_t length)
{
    for (int month = 0; month < 12 && length >= SHORTEST_NAME; month++)
        for (size_t i = 0; i < G_N_ELEMENTS(*months) && months[month][i]; i++)
            if (g_ascii_strncasecmp(word, months[month][i], length) == 0)
                return month + 1;
    return 0;
}

static bool next_part(const char *at, Part *part)
{
    while (*at) {
        *part = (Part){ .start = at, .is_name = g_ascii_isalpha(*at) };
        if (g_ascii_isdigit(*at)) {
            at += strspn(at, "0123456789");
            part->value = at - part->start <= 4 ? (int)strtol(part->start, NULL, 10) : 0;
        } else if (part->is_name) {
            while (g_ascii_isalpha(*at) || (guchar)*at >= 0x80)
                at++;
            part->value = month_named(part->start, at - part->start);
        } else {
            at++;
        }
        part->end = at;
        if (part->value)
            return true;
    }
    return false;
}

static char *format_date(const Part *year, const Part *month, const Part *day)
{
    if (year->value < FIRST_YEAR || year->value > LAST_YEAR || month->value > 12 || day->value > 31 ||
        day->is_name || !g_date_valid_dmy(day->value, month->value, year->value))
        return NULL;
    return g_strdup_printf("%04d-%02d-%02d", year->value, month->value, day->value);
}

static char *read_date(const Part parts[3])
{
    if (parts[1].start - parts[0].end > LONGEST_GAP || parts[2].start - parts[1].end > LONGEST_GAP)
        return NULL;
    if (parts[0].is_name)
        return format_date(&parts[2], &parts[0], &parts[1]);
    if (parts[0].value >= FIRST_YEAR)
        return format_date(&parts[0], &parts[1], &parts[2]);
    if (parts[1].is_name || *parts[0].end == '.' || parts[0].value > 12)
        return format_date(&parts[2], &parts[1], &parts[0]);
    return parts[1].value > 12 ? format_date(&parts[2], &parts[0], &parts[1]) : NULL;
}

char *ls_date_find(const char *text)
{
    Part parts[3];
    if (!text || !next_part(text, &parts[0]) || !next_part(parts[0].end, &parts[1]))
        return NULL;
    for (; next_part(parts[1].end, &parts[2]); parts[0] = parts[1], parts[1] = parts[2]) {
        char *date = read_date(parts);
        if (date)
            return date;
    }
    return NULL;
}

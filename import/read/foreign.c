#include "import/read/foreign.h"

#include "import/read/listens.h"

#include <string.h>

#define SPREADSHEET "this is a spreadsheet: save it as CSV (UTF-8), and import that"
#define DOCUMENT "this is a word processor's document: save it as plain text, and import that"
#define EITHER \
    "this is an office file: save a spreadsheet as CSV (UTF-8) or a document as plain text, and import that"
#define LISTENS                                                                                              \
    "these are listens from ListenBrainz: import them with `lifestream listens import`, or under Timeline, " \
    "Music"
#define GPX "this is a GPX file: import it with `lifestream places import`, or under Timeline, Places"
#define CALENDAR \
    "this is a calendar: import it with `lifestream calendar import`, or under Timeline, Calendar"
#define PACKED "this is packed, and not as a ZIP: unpack it, and import what it holds"

/* Whether its root element is gpx, after any declaration and comments. */
static bool is_gpx(LsSpan bytes)
{
    g_autofree char *start = g_strndup(bytes.start, MIN(bytes.length, 4096));
    return g_regex_match_simple(
        "^(\\xEF\\xBB\\xBF)?\\s*(?><\\?.*?\\?>\\s*|<!--.*?-->\\s*)*<(\\w+:)?gpx[\\s>]", start,
        G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

const char *ls_foreign_file(LsSpan bytes)
{
    static const char *const by_start[][2] = {
        { "\xD0\xCF\x11\xE0", EITHER },
        { "{\\rtf", DOCUMENT },
        { "\x1F\x8B", PACKED },
        { "7z\xBC\xAF", PACKED },
        { "Rar!\x1A", PACKED },
        { "PK\3\4",
          "this is a ZIP or a spreadsheet within a ZIP: unpack the outer one, and import what it holds" },
        { "SQLite format 3", "this is a database: export the bookmarks from its program, and import that" },
        { "BEGIN:VCALENDAR", CALENDAR },
        { "\xEF\xBB\xBF"
          "BEGIN:VCALENDAR",
          CALENDAR },
        { "bplist", "this is a property list: export the bookmarks from Safari, and import that" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(by_start); i++) {
        size_t length = strlen(by_start[i][0]);
        if (bytes.length >= length && memcmp(bytes.start, by_start[i][0], length) == 0)
            return by_start[i][1];
    }
    if (is_gpx(bytes))
        return GPX;
    return ls_listens_are_in(bytes.start, bytes.length) ? LISTENS : NULL;
}

const char *ls_foreign_archive(const LsArchive *archive)
{
    static const char *const by_member[][2] = {
        { "xl/workbook.xml", SPREADSHEET }, { "xl/workbook.bin", SPREADSHEET },
        { "word/document.xml", DOCUMENT },  { "META-INF/manifest.xml", EITHER }, /* OpenDocument */
        { "Index/Document.iwa", EITHER },                                        /* Numbers and Pages */
    };
    const GPtrArray *names = ls_archive_names(archive);
    for (guint i = 0; i < names->len; i++) {
        if (ls_listens_is_month(names->pdata[i]))
            return LISTENS;
        for (size_t j = 0; j < G_N_ELEMENTS(by_member); j++)
            if (g_str_equal(names->pdata[i], by_member[j][0]))
                return by_member[j][1];
    }
    return NULL;
}

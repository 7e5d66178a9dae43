/* An import is one line, on the day that it ran. */
#include "common/text.h"
#include "query/days/own-sources.h"

#define IMPORTS_PATH "/settings/import"

enum {
    STARTED_AT,
    SUBJECT_ID,
    NAME,
    NEW,
    MERGED,
    FINISHED,
    OF_LISTENS
};

static PGresult *find_imports(LsDb *db, const LsPeriod *period, GError **error)
{
    return ls_db_run(db, "query/days/sql/imports", LS_PARAMS(period->since_text, period->until_text), error);
}

/* NULL if it brought nothing. */
static char *describe(const PGresult *rows, int row)
{
    const char *name = ls_text_or(ls_db_text(rows, row, NAME), "a file");
    if (!ls_db_bool(rows, row, FINISHED))
        return g_strconcat("part of ", name, NULL);
    gint64 count = ls_db_int(rows, row, NEW) + ls_db_int(rows, row, MERGED);
    g_autofree char *amount = ls_db_bool(rows, row, OF_LISTENS) ? ls_day_amount(count, "listen", "listens")
                                                                : ls_day_amount(count, "link", "links");
    return count > 0 ? g_strconcat(amount, " from ", name, NULL) : NULL;
}

static bool tell(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autoptr(PGresult) rows = find_imports(db, day, error);
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autofree char *title = describe(rows, row);
        if (title)
            ls_day_add_item(page, &(LsDayItem){ "import", ls_db_text(rows, row, SUBJECT_ID),
                                                ls_db_time(rows, row, STARTED_AT), .icon = "upload",
                                                .verb = "Imported", .title = title, .path = IMPORTS_PATH });
    }
    return rows != NULL;
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autoptr(PGresult) rows = find_imports(db, period, error);
    json_t *entries = NULL;
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autofree char *title = describe(rows, row);
        if (title && !entries)
            entries =
                ls_day_add_section(page, &(LsDaySection){ "import", "upload", "Imported", IMPORTS_PATH });
        if (title)
            ls_day_add_entry(entries, title, NULL, NULL);
    }
    return rows != NULL;
}

const LsDaySource ls_import_days = { tell, digest };

/* What the user did in the library and with todos. A day tells of it all at once, so that the diary can join
 * what belongs together. */
#include "common/clock.h"
#include "common/ledger.h"
#include "query/days/diary.h"
#include "query/days/idle-edits.h"
#include "query/days/own-sources.h"
#include "query/days/paths.h"
#include "subjects/link/edit-words.h"

#define DEEDS_OF_A_TYPE "150"
#define ENTRIES_OF_A_SECTION "5"

enum {
    EDIT_ID = 14,
    EDITED_ID
};

static LsDeed read_deed(const PGresult *rows, int row, json_t *kept)
{
    const char *text = ls_db_text(rows, row, 10);
    json_t *payload = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    json_array_append_new(kept, payload = payload ? payload : json_object());
    return (LsDeed){
        .type = ls_db_text(rows, row, 0),
        .occurred_at = ls_db_time(rows, row, 1),
        .change = ls_db_text(rows, row, 2),
        .subject_id = ls_db_text(rows, row, 3),
        .name = ls_db_text(rows, row, 4),
        .kind = ls_db_text(rows, row, 5),
        .context = ls_db_text(rows, row, 6),
        .note = ls_db_text(rows, row, 7),
        .text = ls_db_text(rows, row, 8),
        .tags = ls_db_text(rows, row, 9),
        .payload = payload,
        .count = (guint)ls_db_int(rows, row, 11),
        .is_older = ls_db_bool(rows, row, 12),
        .imported = ls_db_bool(rows, row, 13),
    };
}

static GHashTable *load_edited(LsDb *db, const PGresult *rows, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (int row = 0; row < PQntuples(rows); row++)
        if (ls_db_text(rows, row, EDIT_ID) &&
            !g_ptr_array_find_with_equal_func(ids, ls_db_text(rows, row, EDITED_ID), g_str_equal, NULL))
            g_ptr_array_add(ids, (char *)ls_db_text(rows, row, EDITED_ID));
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, "link");
    return ids->len > 0 ? ls_ledger_abridged_histories(db, ids, subjects, error) : ls_histories_new();
}

/* False if the deed is an edit, and nothing is left of it. */
static bool keep_what_changed(LsDeed *deed, const PGresult *rows, int row, GHashTable *histories)
{
    const char *id = ls_db_text(rows, row, EDIT_ID);
    const GPtrArray *history = id ? g_hash_table_lookup(histories, ls_db_text(rows, row, EDITED_ID)) : NULL;
    if (!history)
        return true;
    ls_edit_drop_idle(deed->payload, history, id);
    g_autofree char *words = ls_edit_words(deed->payload);
    return *words;
}

static bool tell_deeds(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/days/sql/deeds",
                                         LS_PARAMS(day->since_text, day->until_text, DEEDS_OF_A_TYPE), error);
    g_autoptr(GHashTable) histories = rows ? load_edited(db, rows, error) : NULL;
    if (!histories)
        return false;
    g_autoptr(json_t) payloads = json_array();
    g_autofree LsDeed *deeds = g_new(LsDeed, PQntuples(rows));
    size_t count = 0;
    for (int row = 0; row < PQntuples(rows); row++) {
        deeds[count] = read_deed(rows, row, payloads);
        count += keep_what_changed(&deeds[count], rows, row, histories);
    }
    g_autoptr(json_t) items = ls_diary_write(deeds, count, ls_period_date(day, 0).text);
    json_array_extend(json_object_get(page, "items"), items);
    return true;
}

typedef struct {
    const char *statement;
    const char *kind, *icon;
    const char *verb;
    const char *one, *many; /* NULL if the title has no number */
    char *(*path_to)(const char *subject_id);
} Digest;

static bool add_digest(LsDb *db, const LsPeriod *period, json_t *page, const Digest *digest, const char *path,
                       GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, digest->statement,
                  LS_PARAMS(period->since_text, period->until_text, ENTRIES_OF_A_SECTION), error);
    if (!rows || PQntuples(rows) == 0)
        return rows != NULL;
    g_autofree char *amount =
        digest->one ? ls_day_amount(ls_db_int(rows, 0, 0), digest->one, digest->many) : NULL;
    g_autofree char *title = g_strjoin(" ", digest->verb, amount, NULL);
    json_t *entries = ls_day_add_section(page, &(LsDaySection){ digest->kind, digest->icon, title, path });
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autofree char *own_path = digest->path_to(ls_db_text(rows, row, 3));
        ls_day_add_entry(entries, ls_db_text(rows, row, 1), ls_db_text(rows, row, 2), own_path);
    }
    return true;
}

static bool digest_library(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    static const Digest notes = {
        "query/days/sql/digest-notes", "note", "note", "Wrote", "note", "notes", ls_path_to_entry
    };
    static const Digest files = {
        "query/days/sql/digest-files", "upload", "file", "Uploaded", "file", "files", ls_path_to_entry
    };
    static const Digest saves = {
        "query/days/sql/digest-saves", "save", "library", "Saved", "link", "links", ls_path_to_entry
    };
    static const Digest tags = {
        "query/days/sql/digest-tags", "tag", "tag", "Mostly about", NULL, NULL, ls_path_to_tag
    };
    g_autofree char *search =
        g_strdup_printf("/?q=after:%.19sZ+before:%.19sZ", ls_time_format(period->since).text,
                        ls_time_format(period->until).text);
    return add_digest(db, period, page, &notes, NULL, error) &&
           add_digest(db, period, page, &files, NULL, error) &&
           add_digest(db, period, page, &saves, search, error) &&
           add_digest(db, period, page, &tags, NULL, error);
}

static bool digest_reading(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    static const Digest read = {
        "query/days/sql/digest-read", "read", "book", "Read", "link", "links", ls_path_to_entry
    };
    return add_digest(db, period, page, &read, NULL, error);
}

static bool digest_highlights(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    static const Digest highlights = { "query/days/sql/digest-highlights",
                                       "highlight",
                                       "highlight",
                                       "Made",
                                       "highlight",
                                       "highlights",
                                       ls_path_to_entry };
    return add_digest(db, period, page, &highlights, NULL, error);
}

static bool digest_todos(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    static const Digest completed = { "query/days/sql/digest-completed",
                                      "completion",
                                      "check",
                                      "Completed",
                                      "todo",
                                      "todos",
                                      ls_path_to_todo };
    return add_digest(db, period, page, &completed, "/timeline/todos?state=completed", error);
}

const LsDaySource ls_library_days = { tell_deeds, digest_library, "query/days/sql/count-saves", "save",
                                      "saves" };
const LsDaySource ls_reading_days = { NULL, digest_reading, "query/days/sql/count-read", "read", "reads" };
const LsDaySource ls_highlight_days = { NULL, digest_highlights, "query/days/sql/count-highlights",
                                        "highlight", "highlights" };
const LsDaySource ls_todo_days = { NULL, digest_todos, "query/days/sql/count-completed", "todo done",
                                   "todos done" };

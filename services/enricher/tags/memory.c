#include "services/enricher/tags/memory.h"

#include "common/text.h"
#include "meaning/files.h"
#include "services/enricher/tags/word-vector.h"
#include "subjects/tags/slug.h"

#include <malloc.h>
#include <stdatomic.h>

#define SQL(name) "services/enricher/tags/sql/" name

#define SAMPLE_LINKS 4000
#define SAMPLE_LINKS_FOR_A_TAG 60
/* What is tagged later joins the sample, until it is drawn again. */
#define MOST_LINKS 5000
/* From a ledger of so many events, a sample is drawn quickly enough to be waited for. */
#define SMALL_LEDGER 10000
#define MOST_EVENTS_FOLLOWED 500 /* at once, in a larger one */
/* After a drawing, the next waits so many times as long as that took. */
#define PAUSE_FACTOR 10
#define LINKS_AT_ONCE 250

enum {
    ID,
    GAVE,
    TOOK_OFF,
    LANGUAGE,
    VECTOR,
    TITLE,
    DESCRIPTION,
    TEXT
};

struct LsDrawing {
    LsMemory drawn; /* the thread's, until it is over */
    char *model;
    bool is_superseded;
    atomic_bool is_over;
};

static bool reads_only_english(const LsMemory *memory)
{
    return g_strcmp0(memory->model, LS_MODEL_NAME) == 0;
}

/* To a model that reads only English, all pages in another language are alike. */
LsSpace ls_memory_space(const LsMemory *memory, const char *language)
{
    bool is_foreign = !g_str_equal(ls_text_or(language, "en"), "en");
    return !memory->model || (is_foreign && reads_only_english(memory)) ? LS_SPACE_WORDS : LS_SPACE_MEANING;
}

static GBytes *vector_in(LsSpace space, const PGresult *rows, int row)
{
    if (space == LS_SPACE_WORDS)
        return ls_word_vector(ls_db_text(rows, row, TITLE), ls_db_text(rows, row, DESCRIPTION),
                              ls_db_text(rows, row, TEXT), ls_db_text(rows, row, LANGUAGE));
    gsize length = 0;
    guchar *values = g_base64_decode(ls_text_or(ls_db_text(rows, row, VECTOR), ""), &length);
    g_autoptr(GBytes) vector = g_bytes_new_take(g_realloc(values, length), length);
    return length > 0 ? g_steal_pointer(&vector) : NULL;
}

static void learn_row(LsMemory *memory, const PGresult *rows, int row)
{
    g_auto(GStrv) gave = ls_db_strings(rows, row, GAVE);
    g_auto(GStrv) took_off = ls_db_strings(rows, row, TOOK_OFF);
    const char *language = ls_db_text(rows, row, LANGUAGE);
    for (LsSpace space = 0; space < LS_SPACES; space++) {
        /* A link that has not been read yet may prove to be in any language. */
        bool belongs =
            space == ls_memory_space(memory, language) || (!language && reads_only_english(memory));
        g_autoptr(GBytes) vector = belongs ? vector_in(space, rows, row) : NULL;
        if (vector)
            ls_lessons_set(memory->lessons[space], ls_db_text(rows, row, ID), vector, gave, took_off);
    }
}

static bool learn(LsMemory *memory, LsDb *db, char **ids, GError **error)
{
    guint count = g_strv_length(ids);
    for (guint done = 0; done < count; done += LINKS_AT_ONCE) {
        g_autofree char *array =
            ls_db_array((const char *const *)ids + done, MIN(count - done, LINKS_AT_ONCE));
        g_autoptr(PGresult) rows =
            ls_db_run(db, SQL("examples"),
                      LS_PARAMS(array, memory->model, ls_db_flag(reads_only_english(memory)),
                                ls_db_number(LS_WORD_VECTOR_CHARACTERS).text),
                      error);
        if (!rows)
            return false;
        for (int row = 0; row < PQntuples(rows); row++)
            learn_row(memory, rows, row);
    }
    return true;
}

static void replace_keys(GHashTable **keys, const PGresult *result, int column)
{
    g_clear_pointer(keys, g_hash_table_unref);
    *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) names = ls_db_strings(result, 0, column);
    for (char **name = names; *name; name++)
        g_hash_table_add(*keys, ls_tag_key(*name));
}

/* Sets @is_stale if an event past the memory's position bears on all links. */
static bool take_bearings(LsMemory *memory, LsDb *db, bool *is_stale, GError **error)
{
    g_autoptr(PGresult) bearings =
        ls_db_run(db, SQL("bearings"), LS_PARAMS(ls_db_number(memory->position).text), error);
    if (!bearings)
        return false;
    replace_keys(&memory->deleted, bearings, 0);
    replace_keys(&memory->import_tags, bearings, 1);
    *is_stale = ls_db_bool(bearings, 0, 2);
    return true;
}

static bool draw_sample(LsMemory *memory, LsDb *db, const char *model, GError **error)
{
    g_autoptr(PGresult) sample = ls_db_run(
        db, SQL("sample"),
        LS_PARAMS(ls_db_number(SAMPLE_LINKS).text, ls_db_number(SAMPLE_LINKS_FOR_A_TAG).text), error);
    if (!sample || !take_bearings(memory, db, &(bool){ false }, error))
        return false;
    memory->is_outdated = false;
    if (memory->drawing)
        memory->drawing->is_superseded = true;
    g_free(memory->model);
    memory->model = g_strdup(model);
    for (LsSpace space = 0; space < LS_SPACES; space++) {
        g_clear_pointer(&memory->lessons[space], ls_lessons_free);
        memory->lessons[space] = ls_lessons_new(space);
    }
    g_auto(GStrv) ids = ls_db_strings(sample, 0, 0);
    bool done = learn(memory, db, ids, error);
    malloc_trim(0);
    return done;
}

static guint size_of(const LsMemory *memory)
{
    return MAX(ls_lessons_size(memory->lessons[LS_SPACE_MEANING]),
               ls_lessons_size(memory->lessons[LS_SPACE_WORDS]));
}

/* Sets @is_stale if only a new sample will do. */
static bool follow(LsMemory *memory, LsDb *db, gint64 end, bool *is_stale, GError **error)
{
    if (end > SMALL_LEDGER &&
        (end > memory->position + MOST_EVENTS_FOLLOWED || size_of(memory) > MOST_LINKS)) {
        memory->is_outdated = true;
        return take_bearings(memory, db, is_stale, error);
    }
    g_autoptr(PGresult) news = ls_db_run(
        db, SQL("news"), LS_PARAMS(ls_db_number(memory->position).text, ls_db_number(end).text), error);
    if (!news || (ls_db_bool(news, 0, 1) && !take_bearings(memory, db, is_stale, error)))
        return false;
    g_auto(GStrv) ids = ls_db_strings(news, 0, 0);
    *is_stale |= g_strv_length(ids) > SAMPLE_LINKS;
    if (*is_stale)
        return true;
    guint before = size_of(memory);
    for (char **id = ids; *id; id++)
        for (LsSpace space = 0; space < LS_SPACES; space++)
            ls_lessons_remove(memory->lessons[space], *id);
    bool done = learn(memory, db, ids, error);
    /* Links that were left out of the sample may be needed in the place of those that went. */
    memory->is_outdated |= size_of(memory) > MOST_LINKS || size_of(memory) + LS_FEWEST_EXAMPLES <= before;
    *is_stale = memory->is_outdated && end <= SMALL_LEDGER;
    return done;
}

static void *draw_aside(void *data)
{
    LsDrawing *drawing = data;
    g_autoptr(LsDb) db = ls_db_new(LS_DB_READ_ONLY);
    gint64 start = g_get_monotonic_time();
    ls_memory_update(&drawing->drawn, db, drawing->model, start, NULL);
    gint64 end = g_get_monotonic_time();
    drawing->drawn.next_drawing_at = end + PAUSE_FACTOR * (end - start);
    drawing->is_over = true;
    return NULL;
}

static void begin_drawing(LsMemory *memory)
{
    memory->drawing = g_new0(LsDrawing, 1);
    memory->drawing->model = g_strdup(memory->model);
    g_thread_unref(g_thread_new("sample", draw_aside, memory->drawing));
}

static void clear(LsMemory *memory)
{
    for (LsSpace space = 0; space < LS_SPACES; space++)
        g_clear_pointer(&memory->lessons[space], ls_lessons_free);
    g_clear_pointer(&memory->deleted, g_hash_table_unref);
    g_clear_pointer(&memory->import_tags, g_hash_table_unref);
    g_free(memory->model);
    g_free(memory->epoch);
}

/* The new sample has its own position, and follows from there what happened while it was drawn. */
static void end_drawing(LsMemory *memory)
{
    g_autofree LsDrawing *drawing = g_steal_pointer(&memory->drawing);
    g_free(drawing->model);
    if (drawing->drawn.epoch && !drawing->is_superseded) {
        clear(memory);
        *memory = drawing->drawn;
    } else {
        memory->next_drawing_at = drawing->drawn.next_drawing_at;
        clear(&drawing->drawn);
    }
}

static bool update(LsMemory *memory, LsDb *db, const char *model, bool only_if_quiet, GError **error)
{
    if (memory->drawing && memory->drawing->is_over)
        end_drawing(memory);
    gint64 start = g_get_monotonic_time();
    g_autoptr(PGresult) look = ls_db_run(db, SQL("look"), LS_NO_PARAMS, error);
    if (!look)
        return false;
    gint64 end = ls_db_int(look, 0, 0);
    bool is_quiet = end == memory->last_seen;
    memory->last_seen = end;
    if (only_if_quiet && !is_quiet)
        return true;
    const char *epoch = ls_db_text(look, 0, 1);
    bool is_stale = g_strcmp0(epoch, memory->epoch) != 0 || g_strcmp0(model, memory->model) != 0 ||
                    end < memory->position;
    g_clear_pointer(&memory->epoch, g_free); /* so that a failure halfway is not built upon */
    if (!is_stale && end > memory->position && !follow(memory, db, end, &is_stale, error))
        return false;
    if (is_stale && !draw_sample(memory, db, model, error))
        return false;
    memory->epoch = g_strdup(epoch);
    memory->position = end;
    memory->true_at = start;
    if (memory->is_outdated && !memory->drawing && (only_if_quiet || start >= memory->next_drawing_at))
        begin_drawing(memory);
    return true;
}

bool ls_memory_update(LsMemory *memory, LsDb *db, const char *model, gint64 since, GError **error)
{
    bool is_recent = memory->epoch && memory->true_at > since && g_strcmp0(model, memory->model) == 0;
    return is_recent || update(memory, db, model, false, error);
}

bool ls_memory_update_if_quiet(LsMemory *memory, LsDb *db, const char *model, GError **error)
{
    return update(memory, db, model, true, error);
}

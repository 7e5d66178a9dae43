#include "services/enricher/tags/memory.h"

#include "common/text.h"
#include "meaning/files.h"
#include "services/enricher/tags/word-vector.h"
#include "subjects/tags/slug.h"

#include <malloc.h>

#define SQL(name) "services/enricher/tags/sql/" name

#define SAMPLE_LINKS 4000
#define SAMPLE_LINKS_FOR_A_TAG 60
/* What is tagged later joins the sample, until it is drawn again. */
#define MOST_LINKS 5000
#define MOST_EVENTS_FOLLOWED 20000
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

static bool draw_sample(LsMemory *memory, LsDb *db, const char *model, GError **error)
{
    g_autoptr(PGresult) sample = ls_db_run(
        db, SQL("sample"),
        LS_PARAMS(ls_db_number(SAMPLE_LINKS).text, ls_db_number(SAMPLE_LINKS_FOR_A_TAG).text), error);
    if (!sample)
        return false;
    g_free(memory->model);
    memory->model = g_strdup(model);
    for (LsSpace space = 0; space < LS_SPACES; space++) {
        g_clear_pointer(&memory->lessons[space], ls_lessons_free);
        memory->lessons[space] = ls_lessons_new(space);
    }
    replace_keys(&memory->deleted, sample, 1);
    replace_keys(&memory->import_tags, sample, 2);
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
    g_autoptr(PGresult) news = ls_db_run(
        db, SQL("news"), LS_PARAMS(ls_db_number(memory->position).text, ls_db_number(end).text), error);
    if (!news)
        return false;
    g_auto(GStrv) ids = ls_db_strings(news, 0, 0);
    *is_stale = ls_db_bool(news, 0, 1) || g_strv_length(ids) > SAMPLE_LINKS;
    if (*is_stale)
        return true;
    guint before = size_of(memory);
    for (char **id = ids; *id; id++)
        for (LsSpace space = 0; space < LS_SPACES; space++)
            ls_lessons_remove(memory->lessons[space], *id);
    bool done = learn(memory, db, ids, error);
    /* Links that were left out of the sample may be needed in the place of those that went. */
    *is_stale = size_of(memory) > MOST_LINKS || size_of(memory) + LS_FEWEST_EXAMPLES <= before;
    return done;
}

static bool update(LsMemory *memory, LsDb *db, const char *model, bool only_if_quiet, GError **error)
{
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
                    end < memory->position || end > memory->position + MOST_EVENTS_FOLLOWED;
    g_clear_pointer(&memory->epoch, g_free); /* so that a failure halfway is not built upon */
    if (!is_stale && end > memory->position && !follow(memory, db, end, &is_stale, error))
        return false;
    if (is_stale && !draw_sample(memory, db, model, error))
        return false;
    memory->epoch = g_strdup(epoch);
    memory->position = end;
    return true;
}

bool ls_memory_update(LsMemory *memory, LsDb *db, const char *model, GError **error)
{
    return update(memory, db, model, false, error);
}

bool ls_memory_update_if_quiet(LsMemory *memory, LsDb *db, const char *model, GError **error)
{
    return update(memory, db, model, true, error);
}

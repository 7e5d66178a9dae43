#include "services/materializer/changes.h"

#include "common/ledger.h"
#include "services/materializer/series.h"
#include "subjects/link/link.h"
#include "subjects/tags/slug.h"

#include <string.h>

/* What happens to one table of folded state. */
typedef struct {
    const char *name;
    GPtrArray *stale;      /* subject ids whose rows go */
    GString *fresh;        /* rows that come */
    GPtrArray *incomplete; /* subject ids whose rows must be made from whole events */
} Table;

struct LsChanges {
    const GPtrArray *subjects;
    LsTagRenames *renames_before; /* NULL if they do not change */
    LsTagRenames *renames;
    LsProjection before;
    LsProjection after;
    Table *tables; /* as ls_folded_tables(), ended by one without a name */
    GHashTable *tag_counts;
    GPtrArray *applied;     /* the events of subjects that are not folded */
    GHashTable *first_seen; /* a set of the earliest event of each subject that is not folded */
};

static guint hash_subject(const void *event)
{
    return g_str_hash(((const LsEvent *)event)->subject_id);
}

static gboolean same_subject(const void *left, const void *right)
{
    const LsEvent *a = left;
    const LsEvent *b = right;
    return g_str_equal(a->subject_id, b->subject_id) && g_str_equal(a->subject, b->subject);
}

LsChanges *ls_changes_new(const GPtrArray *subjects)
{
    const char *const *names = ls_folded_tables();
    LsChanges *changes = g_new(LsChanges, 1);
    *changes = (LsChanges){
        .subjects = subjects,
        .before = ls_projection_new(),
        .after = ls_projection_new(),
        .tables = g_new0(Table, g_strv_length((char **)names) + 1),
        .tag_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .applied = g_ptr_array_new(),
        .first_seen = g_hash_table_new(hash_subject, same_subject),
    };
    changes->before.tag_counts = changes->after.tag_counts = changes->tag_counts;
    changes->before.tag_weight = -1;
    changes->after.tag_weight = 1;
    for (size_t i = 0; names[i]; i++)
        changes->tables[i] = (Table){ names[i], g_ptr_array_new_with_free_func(g_free), g_string_new(NULL),
                                      g_ptr_array_new() };
    return changes;
}

void ls_changes_free(LsChanges *changes)
{
    if (!changes)
        return;
    for (Table *table = changes->tables; table->name; table++) {
        g_ptr_array_unref(table->stale);
        g_string_free(table->fresh, TRUE);
        g_ptr_array_unref(table->incomplete);
    }
    g_free(changes->tables);
    ls_projection_clear(&changes->before);
    ls_projection_clear(&changes->after);
    ls_tag_renames_free(changes->renames_before);
    ls_tag_renames_free(changes->renames);
    g_hash_table_unref(changes->tag_counts);
    g_hash_table_unref(changes->first_seen);
    g_ptr_array_unref(changes->applied);
    g_free(changes);
}

bool ls_changes_load_renames(LsChanges *changes, LsDb *db, GError **error)
{
    changes->renames = ls_tag_renames_load(db, LS_TIME_NONE, error);
    changes->before.renames = changes->after.renames = changes->renames;
    return changes->renames != NULL;
}

void ls_changes_set_renames(LsChanges *changes, const GPtrArray *before, const GPtrArray *after)
{
    changes->before.renames = changes->renames_before = ls_tag_renames_fold(before);
    changes->after.renames = changes->renames = ls_tag_renames_fold(after);
}

static void add_rows(Table *table, const LsRows *rows)
{
    g_string_append_len(table->fresh, rows->bytes->str, (gssize)rows->bytes->len);
}

void ls_changes_refold(LsChanges *changes, const char *subject_id, const GPtrArray *before,
                       const GPtrArray *after)
{
    if (before)
        ls_project(before, &changes->before);
    ls_project(after, &changes->after);
    for (size_t i = 0; changes->tables[i].name; i++) {
        Table *table = &changes->tables[i];
        const LsRows *rows = &changes->after.tables[i];
        if (!before) {
            add_rows(table, rows);
        } else if (!g_string_equal(changes->before.tables[i].bytes, rows->bytes)) {
            char *id = g_strdup(subject_id);
            g_ptr_array_add(table->stale, id);
            if (rows->incomplete)
                g_ptr_array_add(table->incomplete, id);
            else
                add_rows(table, rows);
        }
    }
}

void ls_changes_apply(LsChanges *changes, const LsEvent *event)
{
    g_ptr_array_add(changes->applied, (LsEvent *)event);
    const LsEvent *first = g_hash_table_lookup(changes->first_seen, event);
    if (!first || event->occurred_at < first->occurred_at)
        g_hash_table_add(changes->first_seen, (LsEvent *)event);
}

GHashTable *ls_changes_tag_counts(LsChanges *changes)
{
    return changes->tag_counts;
}

static bool complete_rows(LsChanges *changes, LsDb *db, GError **error)
{
    changes->after.tag_counts = NULL;
    for (size_t i = 0; changes->tables[i].name; i++) {
        Table *table = &changes->tables[i];
        if (table->incomplete->len == 0)
            continue;
        g_autoptr(GHashTable) whole =
            ls_ledger_histories(db, table->incomplete, changes->subjects, LS_TIME_NONE, error);
        if (!whole)
            return false;
        GHashTableIter each;
        g_hash_table_iter_init(&each, whole);
        for (void *history; g_hash_table_iter_next(&each, NULL, &history);) {
            ls_project(history, &changes->after);
            add_rows(table, &changes->after.tables[i]);
        }
    }
    return true;
}

/* One statement for all tables. `subjects` also has the rows of kinds that are not folded. */
static void *make_deletion(void *unused)
{
    const char *const *names = ls_folded_tables();
    GString *sql = g_string_new("with ");
    for (int i = 0; names[i]; i++)
        g_string_append_printf(sql, "%s%s as (delete from %s where subject_id = any ($%d::text[])%s)",
                               i == 0 ? "" : ", ", names[i], names[i], i + 2,
                               i == 0 ? " and subject = any ($1::text[])" : "");
    return g_string_free(g_string_append(sql, " select"), FALSE);
}

static bool delete_stale_rows(LsChanges *changes, LsDb *db, GError **error)
{
    static GOnce deletion = G_ONCE_INIT;
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
    guint total = 0;
    g_ptr_array_add(arrays, ls_db_list(changes->subjects));
    for (const Table *table = changes->tables; table->name; table++) {
        g_ptr_array_add(arrays, ls_db_list(table->stale));
        total += table->stale->len;
    }
    return total == 0 ||
           ls_db_do_text(db, g_once(&deletion, make_deletion, NULL),
                         (LsParams){ (const char *const *)arrays->pdata, (int)arrays->len }, error);
}

/* Runs @statement on @rows, an array of objects, which it takes. */
static bool store_json(LsDb *db, const char *statement, json_t *rows, GError **error)
{
    g_autoptr(json_t) owned = rows;
    g_autofree char *text = ls_json_dump(rows);
    return json_array_size(rows) == 0 || ls_db_do(db, statement, LS_PARAMS(text), error);
}

static json_t *tag_counts_json(LsChanges *changes)
{
    static const LsTagCount unchanged;
    json_t *rows = json_array();
    GHashTableIter each;
    const char *tag;
    const LsTagCount *count;
    g_hash_table_iter_init(&each, changes->tag_counts);
    while (g_hash_table_iter_next(&each, (void **)&tag, (void **)&count)) {
        if (memcmp(count, &unchanged, sizeof unchanged) == 0)
            continue;
        const char *name = strchr(tag, '\n') + 1;
        g_autofree char *slug = g_strndup(tag, (size_t)(name - 1 - tag));
        g_autofree char *key = ls_tag_key(name);
        json_array_append_new(rows, json_pack("{s:s, s:s, s:s, s:I, s:I, s:I}", "name", name, "slug", slug,
                                              "key", key, "user_links", (json_int_t)count->links[LS_TAG_USER],
                                              "model_links", (json_int_t)count->links[LS_TAG_MODEL],
                                              "builtin_links", (json_int_t)count->links[LS_TAG_BUILTIN]));
    }
    return rows;
}

static json_t *first_seen_json(LsChanges *changes)
{
    json_t *rows = json_array();
    GHashTableIter each;
    g_hash_table_iter_init(&each, changes->first_seen);
    for (const LsEvent *event; g_hash_table_iter_next(&each, (void **)&event, NULL);)
        json_array_append_new(rows, json_pack("{s:s, s:s, s:o}", "subject", event->subject, "subject_id",
                                              event->subject_id, "created_at",
                                              ls_json_from_time(event->occurred_at)));
    return rows;
}

bool ls_changes_store(LsChanges *changes, LsDb *db, GError **error)
{
    if (!complete_rows(changes, db, error) || !delete_stale_rows(changes, db, error))
        return false;
    for (size_t i = 0; changes->tables[i].name; i++) {
        const Table *table = &changes->tables[i];
        if (table->fresh->len > 0 &&
            !ls_db_copy(db, ls_rows_target(&changes->after.tables[i], table->name), table->fresh, error))
            return false;
    }
    return store_json(db, "services/materializer/sql/count-tags", tag_counts_json(changes), error) &&
           ls_series_store(db, changes->applied, error) &&
           store_json(db, "services/materializer/sql/register-subjects", first_seen_json(changes), error);
}

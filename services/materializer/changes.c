#include "services/materializer/changes.h"

#include "common/ledger.h"
#include "common/tag.h"

#include <string.h>

struct LsChanges {
    const GPtrArray *subjects;
    LsState before;
    LsState after;
    GPtrArray *stale[LS_TABLES]; /* subject ids whose rows go */
    GString *fresh[LS_TABLES];   /* rows that come */
    GHashTable *tag_counts;
    json_t *readings;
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
    LsChanges *changes = g_new0(LsChanges, 1);
    changes->subjects = subjects;
    changes->readings = json_array();
    changes->tag_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    changes->first_seen = g_hash_table_new(hash_subject, same_subject);
    changes->before = (LsState){ .tag_counts = changes->tag_counts, .tag_weight = -1, .only_compared = true };
    changes->after = (LsState){ .tag_counts = changes->tag_counts, .tag_weight = 1 };
    for (LsTable table = 0; table < LS_TABLES; table++) {
        changes->before.rows[table] = g_string_new(NULL);
        changes->after.rows[table] = g_string_new(NULL);
        changes->fresh[table] = g_string_new(NULL);
        changes->stale[table] = g_ptr_array_new_with_free_func(g_free);
    }
    return changes;
}

void ls_changes_free(LsChanges *changes)
{
    if (!changes)
        return;
    for (LsTable table = 0; table < LS_TABLES; table++) {
        g_string_free(changes->before.rows[table], TRUE);
        g_string_free(changes->after.rows[table], TRUE);
        g_string_free(changes->fresh[table], TRUE);
        g_ptr_array_unref(changes->stale[table]);
    }
    if (changes->before.renames != changes->after.renames)
        ls_tag_renames_free(changes->before.renames);
    ls_tag_renames_free(changes->after.renames);
    g_hash_table_unref(changes->tag_counts);
    g_hash_table_unref(changes->first_seen);
    json_decref(changes->readings);
    g_free(changes);
}

bool ls_changes_load_renames(LsChanges *changes, LsDb *db, GError **error)
{
    changes->before.renames = changes->after.renames = ls_ledger_tag_renames(db, LS_TIME_NONE, error);
    return changes->after.renames != NULL;
}

void ls_changes_set_renames(LsChanges *changes, const GPtrArray *before, const GPtrArray *after)
{
    changes->before.renames = ls_tag_renames_fold(before);
    changes->after.renames = ls_tag_renames_fold(after);
}

void ls_changes_refold(LsChanges *changes, const char *subject_id, const GPtrArray *before,
                       const GPtrArray *after)
{
    if (before)
        ls_project(before, &changes->before);
    changes->after.earlier = before ? &changes->before : NULL;
    ls_project(after, &changes->after);
    for (LsTable table = 0; table < LS_TABLES; table++) {
        const GString *rows = changes->after.rows[table];
        if (before && g_string_equal(changes->before.rows[table], rows))
            continue;
        if (before)
            g_ptr_array_add(changes->stale[table], g_strdup(subject_id));
        g_string_append_len(changes->fresh[table], rows->str, (gssize)rows->len);
    }
}

static json_t *reading_json(const LsEvent *event)
{
    const Ls__ReadingRecorded *reading = event->reading_recorded;
    return json_pack("{s:s, s:o, s:f, s:o*, s:o*, s:o, s:s}", /* clang-format off */
        "subject_id", event->subject_id,
        "occurred_at", ls_json_from_time(event->occurred_at),
        "celsius", reading->celsius,
        "humidity", reading->set_humidity_case ? json_real(reading->humidity) : NULL,
        "battery", reading->set_battery_case ? json_real(reading->battery) : NULL,
        "received_at", ls_json_from_time(event->received_at),
        "event_id", event->id); /* clang-format on */
}

void ls_changes_apply(LsChanges *changes, const LsEvent *event)
{
    if (event->type->kind == LS_READING_RECORDED)
        json_array_append_new(changes->readings, reading_json(event));
    const LsEvent *first = g_hash_table_lookup(changes->first_seen, event);
    if (!first || event->occurred_at < first->occurred_at)
        g_hash_table_add(changes->first_seen, (LsEvent *)event);
}

GHashTable *ls_changes_tag_counts(LsChanges *changes)
{
    return changes->tag_counts;
}

static bool delete_stale_rows(LsChanges *changes, LsDb *db, GError **error)
{
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
    guint total = 0;
    g_ptr_array_add(arrays, ls_db_list(changes->subjects));
    for (LsTable table = 0; table < LS_TABLES; table++) {
        g_ptr_array_add(arrays, ls_db_list(changes->stale[table]));
        total += changes->stale[table]->len;
    }
    return total == 0 || ls_db_do(db, "services/materializer/sql/delete-rows",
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
    if (!delete_stale_rows(changes, db, error))
        return false;
    for (LsTable table = 0; table < LS_TABLES; table++)
        if (!ls_db_copy(db, ls_table_name(table), changes->fresh[table], error))
            return false;
    return store_json(db, "services/materializer/sql/count-tags", tag_counts_json(changes), error) &&
           store_json(db, "services/materializer/sql/store-readings", json_incref(changes->readings),
                      error) &&
           store_json(db, "services/materializer/sql/register-subjects", first_seen_json(changes), error);
}

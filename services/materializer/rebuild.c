/* Each step folds a range into temporary tables, compares them with the real ones, and replaces only the
 * subjects that differ. It holds the writer's lock meanwhile, so writes wait for one step at most. */
#include "services/materializer/rebuild.h"

#include "common/json.h"
#include "common/ledger.h"
#include "common/text.h"
#include "services/materializer/changes.h"
#include "services/materializer/schema.h"

#define STEP_EVENTS "2000"

/* These span all ranges, and so are made from the other tables at the end. */
static const struct {
    const char *name;
    const char *key;
} summaries[] = {
    { "tag_spellings", "name" },
    { "merged_links", "subject_id" },
    { "link_counts", "state" },
    { "tallies", "name" },
};

typedef struct {
    LsDb *db;
    const char *above;
    bool repair;
    char *up_to; /* NULL in the last step */
    json_int_t events;
    json_t *differences;
} Step;

static char *list_tables(bool with_summaries)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (LsTable table = 0; table < LS_TABLES; table++)
        g_ptr_array_add(names, (char *)ls_table_name(table));
    g_ptr_array_add(names, "temperature_readings");
    for (size_t i = 0; with_summaries && i < G_N_ELEMENTS(summaries); i++)
        g_ptr_array_add(names, (char *)summaries[i].name);
    return ls_db_list(names);
}

static bool settle(Step *step, const char *tables, const char *key, const char *above, const char *up_to,
                   GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(step->db, "services/materializer/sql/rebuild-settle",
                  LS_PARAMS(tables, key, above, up_to, ls_db_flag(step->repair)), error);
    for (int row = 0; rows && row < PQntuples(rows); row++)
        json_array_append_new(step->differences, json_pack("{s:s, s:s}", "table", ls_db_text(rows, row, 0),
                                                           "key", ls_db_text(rows, row, 1)));
    return rows != NULL;
}

/* A sensor's events are stored as they are read, since there is no end to them. */
static bool read_range(Step *step, const GPtrArray *no_subjects, GHashTable *histories, GError **error)
{
    for (;;) {
        g_autoptr(PGresult) rows =
            ls_db_run(step->db, "services/materializer/sql/rebuild-fetch", LS_NO_PARAMS, error);
        if (!rows || PQntuples(rows) == 0)
            return rows != NULL;
        step->events += PQntuples(rows);
        g_autoptr(GPtrArray) events = ls_ledger_events(rows);
        g_autoptr(LsChanges) changes = ls_changes_new(no_subjects);
        for (guint i = 0; i < events->len; i++) {
            if (ls_subject_is_folded(((LsEvent *)events->pdata[i])->subject))
                ls_histories_add(histories, events->pdata[i]);
            else
                ls_changes_apply(changes, events->pdata[i]);
        }
        if (!ls_changes_store(changes, step->db, error))
            return false;
    }
}

static bool rebuild_range(Step *step, GError **error)
{
    g_autoptr(PGresult) range = ls_db_run(step->db, "services/materializer/sql/rebuild-range",
                                          LS_PARAMS(step->above, STEP_EVENTS), error);
    if (!range)
        return false;
    step->up_to = g_strdup(ls_db_text(range, 0, 1));
    g_auto(GStrv) kinds = ls_db_strings(range, 0, 0);
    g_autofree char *kind_array = ls_db_array((const char *const *)kinds, g_strv_length(kinds));
    g_autoptr(GPtrArray) no_subjects = g_ptr_array_new();
    g_autoptr(GHashTable) histories = ls_histories_new();
    if (!ls_db_do(step->db, "services/materializer/sql/rebuild-open",
                  LS_PARAMS(kind_array, step->above, step->up_to), error) ||
        !read_range(step, no_subjects, histories, error))
        return false;

    g_autoptr(LsChanges) changes = ls_changes_new(no_subjects);
    if (!ls_changes_load_renames(changes, step->db, error))
        return false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, histories);
    for (void *subject_id, *history; g_hash_table_iter_next(&each, &subject_id, &history);)
        ls_changes_refold(changes, subject_id, NULL, history);
    g_hash_table_remove_all(ls_changes_tag_counts(changes));
    g_autofree char *tables = list_tables(false);
    return ls_changes_store(changes, step->db, error) &&
           settle(step, tables, "subject_id", step->above, step->up_to, error);
}

static bool recount_tags(Step *step, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(step->db, "services/materializer/sql/recount-tags", LS_NO_PARAMS, error);
    if (!rows)
        return false;
    g_autoptr(GPtrArray) no_subjects = g_ptr_array_new();
    g_autoptr(LsChanges) changes = ls_changes_new(no_subjects);
    for (int row = 0; row < PQntuples(rows); row++) {
        LsTagCount count = { { ls_db_int(rows, row, 1), ls_db_int(rows, row, 2), ls_db_int(rows, row, 3) } };
        g_hash_table_insert(ls_changes_tag_counts(changes), g_strdup(ls_db_text(rows, row, 0)),
                            g_memdup2(&count, sizeof count));
    }
    return ls_changes_store(changes, step->db, error);
}

static bool rebuild_summaries(Step *step, GError **error)
{
    bool done = recount_tags(step, error) &&
                ls_db_do(step->db, "services/materializer/sql/recount-links", LS_NO_PARAMS, error);
    for (size_t i = 0; done && i < G_N_ELEMENTS(summaries); i++) {
        g_autofree char *table = ls_db_array(&summaries[i].name, 1);
        done = settle(step, table, summaries[i].key, "", NULL, error);
    }
    return done;
}

/* Answers {"next": where the next step starts or null, "events", "different", "examples": [{"table",
 * "key"}]}. */
static json_t *take_step(LsDb *db, const char *above, bool repair, GError **error)
{
    g_autoptr(json_t) differences = json_array();
    g_autofree char *tables = list_tables(true);
    Step step = { .db = db, .above = above, .repair = repair, .differences = differences };
    bool done = ls_schema_begin_writing(db, error) && ls_schema_claim_folds(db, error) &&
                ls_db_do(db, "services/materializer/sql/name-tables", LS_PARAMS(tables), error) &&
                ls_db_script(db, "services/materializer/sql/rebuild-tables", error) &&
                rebuild_range(&step, error) && (step.up_to || rebuild_summaries(&step, error));
    g_autofree char *next = step.up_to;
    if (!ls_db_end(db, done, error))
        return NULL;

    /* The answer has to fit in a NATS message. */
    json_int_t count = (json_int_t)json_array_size(differences);
    while (json_array_size(differences) > 100)
        json_array_remove(differences, json_array_size(differences) - 1);
    return json_pack("{s:s?, s:I, s:I, s:O}", "next", next, "events", step.events, "different", count,
                     "examples", differences);
}

static json_t *answer_step(const json_t *request, void *unused)
{
    static LsDb *db;
    if (!db)
        db = ls_db_new(LS_DB_WRITER);
    g_autoptr(GError) error = NULL;
    json_t *result = take_step(db, ls_text_or(ls_json_text(request, "above"), ""),
                               ls_json_flag(request, "repair"), &error);
    if (!ls_json_text(result, "next"))
        g_clear_pointer(&db, ls_db_free);
    return result ? result : ls_stream_refusal(error);
}

void ls_rebuild_serve(LsStream *stream)
{
    ls_stream_serve(stream, LS_REBUILD_SUBJECT, answer_step, NULL);
}

bool ls_rebuild_all(int from_version, GError **error)
{
    g_message("this release folds events differently, so the state is being rebuilt");
    g_autoptr(LsDb) db = ls_db_new(LS_DB_WRITER);
    g_autofree char *above = g_strdup("");
    while (above) {
        g_autoptr(json_t) result = take_step(db, above, true, error);
        if (!result)
            return false;
        g_free(above);
        above = g_strdup(ls_json_text(result, "next"));
    }
    return ls_db_do(db, "services/materializer/sql/record-fold-version",
                    LS_PARAMS(G_STRINGIFY(LS_FOLD_VERSION), ls_db_number(from_version).text), error);
}

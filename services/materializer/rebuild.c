/* Each step folds a range into temporary tables, compares them with the real ones, and replaces only the
 * subjects that differ. It holds the writer's lock meanwhile, so writes wait for one step at most.
 *
 * A range of subject ids ends where it has enough events. If the last of them has a history without end, that
 * is left to steps of its own, which take it in slices of time, the newest first. */
#include "services/materializer/rebuild.h"

#include "common/error.h"
#include "common/json.h"
#include "common/ledger.h"
#include "common/text.h"
#include "services/materializer/changes.h"
#include "services/materializer/schema.h"

#define STEP_EVENTS "2000"

/* Where a step starts: this and a subject id, for the range above it; or a time, this and the id of a slice.
 */
#define PLACE_MARK " "

/* Sums up the series of sensors, so it is settled after them, within the same bounds. */
#define HOURS "measured_hours"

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
    bool repair;
    char *next; /* NULL in the last step */
    json_int_t events;
    json_t *differences;
} Step;

/* The rows that a step answers for. A NULL sets no bound. */
typedef struct {
    const char *above; /* by the key */
    const char *up_to;
    const char *except;
    const char *only;
    const char *since; /* by occurred_at */
    const char *before;
} Bounds;

enum {
    FOLDED = 1,
    SERIES = 2,
    SUMMARIES = 4,
};

static char *list_tables(int which)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *table = ls_folded_tables(); (which & FOLDED) && *table; table++)
        g_ptr_array_add(names, (char *)*table);
    for (const LsKind *const *kind = ls_kinds; (which & SERIES) && *kind; kind++)
        if ((*kind)->series)
            g_ptr_array_add(names, (char *)(*kind)->series);
    for (size_t i = 0; (which & SUMMARIES) && i < G_N_ELEMENTS(summaries); i++)
        g_ptr_array_add(names, (char *)summaries[i].name);
    if (which & SUMMARIES)
        g_ptr_array_add(names, HOURS);
    return ls_db_list(names);
}

static char *list_folded_kinds(void)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        if ((*kind)->fold)
            g_ptr_array_add(names, (char *)(*kind)->subject);
    return ls_db_list(names);
}

static bool settle(Step *step, const char *tables, const char *key, Bounds bounds, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(step->db, "services/materializer/sql/rebuild-settle",
                  LS_PARAMS(tables, key, ls_db_flag(step->repair), bounds.above, bounds.up_to, bounds.except,
                            bounds.only, bounds.since, bounds.before),
                  error);
    for (int row = 0; rows && row < PQntuples(rows); row++)
        json_array_append_new(step->differences, json_pack("{s:s, s:s}", "table", ls_db_text(rows, row, 0),
                                                           "key", ls_db_text(rows, row, 1)));
    return rows != NULL;
}

static bool settle_series(Step *step, Bounds bounds, GError **error)
{
    g_autofree char *series = list_tables(SERIES);
    return settle(step, series, "subject_id", bounds, error) &&
           ls_db_do(
               step->db, "services/materializer/sql/recount-hours",
               LS_PARAMS(bounds.above, bounds.up_to, bounds.except, bounds.only, bounds.since, bounds.before),
               error) &&
           settle(step, "{" HOURS "}", "subject_id", bounds, error);
}

/* Makes the rows of the events in @rows, in the temporary tables. */
static bool project_rows(Step *step, const PGresult *rows, GError **error)
{
    g_autoptr(GPtrArray) no_subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    g_autoptr(GHashTable) histories = ls_histories_new();
    g_autoptr(LsChanges) changes = ls_changes_new(no_subjects);
    step->events += PQntuples(rows);
    for (guint i = 0; i < events->len; i++) {
        if (ls_subject_is_folded(((LsEvent *)events->pdata[i])->subject))
            ls_histories_add(histories, events->pdata[i]);
        else
            ls_changes_apply(changes, events->pdata[i]);
    }
    if (g_hash_table_size(histories) > 0 && !ls_changes_load_renames(changes, step->db, error))
        return false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, histories);
    for (void *subject_id, *history; g_hash_table_iter_next(&each, &subject_id, &history);)
        ls_changes_refold(changes, subject_id, NULL, history);
    g_hash_table_remove_all(ls_changes_tag_counts(changes));
    return ls_changes_store(changes, step->db, error);
}

static bool rebuild_range(Step *step, const char *above, GError **error)
{
    g_autofree char *folded_kinds = list_folded_kinds();
    g_autoptr(PGresult) range = ls_db_run(step->db, "services/materializer/sql/rebuild-range",
                                          LS_PARAMS(above, STEP_EVENTS, folded_kinds), error);
    if (!range)
        return false;
    const char *up_to = ls_db_text(range, 0, 0);
    const char *sliced = ls_db_bool(range, 0, 1) ? up_to : NULL;
    step->next = up_to ? g_strconcat(sliced ? "infinity" : "", PLACE_MARK, up_to, NULL) : NULL;

    g_autoptr(PGresult) rows = ls_db_run(step->db, "services/materializer/sql/rebuild-read-range",
                                         LS_PARAMS(above, up_to, folded_kinds), error);
    g_autofree char *folded = list_tables(FOLDED);
    return rows && project_rows(step, rows, error) &&
           (!sliced || ls_db_do(step->db, "services/materializer/sql/rebuild-register",
                                LS_PARAMS(sliced, folded_kinds), error)) &&
           settle(step, folded, "subject_id", (Bounds){ above, up_to }, error) &&
           settle_series(step, (Bounds){ above, up_to, .except = sliced }, error);
}

static bool rebuild_slice(Step *step, const char *subject_id, const char *before, GError **error)
{
    g_autofree char *folded_kinds = list_folded_kinds();
    g_autoptr(PGresult) slice = ls_db_run(step->db, "services/materializer/sql/rebuild-slice",
                                          LS_PARAMS(subject_id, before, STEP_EVENTS, folded_kinds), error);
    if (!slice)
        return false;
    g_autofree char *since = ls_db_time_text(ls_db_time(slice, 0, 0));
    step->next = g_strconcat(since ? since : "", PLACE_MARK, subject_id, NULL);

    g_autoptr(PGresult) rows = ls_db_run(step->db, "services/materializer/sql/rebuild-read-slice",
                                         LS_PARAMS(subject_id, since, before, folded_kinds), error);
    return rows && project_rows(step, rows, error) &&
           settle_series(step, (Bounds){ .only = subject_id, .since = since, .before = before }, error);
}

static bool rebuild_from(Step *step, const char *place, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(*place ? place : PLACE_MARK, PLACE_MARK, 2);
    if (!parts[1])
        return ls_fail(error, LS_ERROR_INVALID, "above: not what the last step answered");
    return *parts[0] ? rebuild_slice(step, parts[1], parts[0], error) : rebuild_range(step, parts[1], error);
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
        done = settle(step, table, summaries[i].key, (Bounds){ 0 }, error);
    }
    return done;
}

/* Answers {"next": where the next step starts or null, "events", "different", "examples": [{"table",
 * "key"}]}. */
static json_t *take_step(LsDb *db, const char *above, bool repair, GError **error)
{
    g_autoptr(json_t) differences = json_array();
    g_autofree char *tables = list_tables(FOLDED | SERIES | SUMMARIES);
    Step step = { .db = db, .repair = repair, .differences = differences };
    bool done = ls_schema_begin_writing(db, error) && ls_schema_claim_folds(db, error) &&
                ls_db_do(db, "services/materializer/sql/name-tables", LS_PARAMS(tables), error) &&
                ls_db_script(db, "services/materializer/sql/rebuild-tables", error) &&
                rebuild_from(&step, above, error) && (step.next || rebuild_summaries(&step, error));
    g_autofree char *next = step.next;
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

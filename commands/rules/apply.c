#include "commands/rules/apply.h"

#include "commands/asked.h"
#include "commands/edit.h"

#define IDS_AT_ONCE 5000

enum {
    SUBJECT_ID,
    IS_CERTAIN
};

typedef struct {
    const LsRule *rule;
    GHashTable *done; /* the links of the entries that it has acted on */
} Survey;

static bool survey_entry(const LsFoldedEntry *entry, const GPtrArray *asked, void *data, GError **error)
{
    Survey *survey = data;
    if (ls_rule_has_acted(survey->rule, entry))
        for (guint i = 0; i < entry->links->len; i++)
            g_hash_table_add(survey->done, g_strdup(((const LsLink *)entry->links->pdata[i])->subject_id));
    return true;
}

/* Only a fold can tell whether an edit has outlasted an undo, so the links in doubt are folded. */
static bool find_done(LsDb *db, Survey *survey, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/rules/sql/list-edited", LS_PARAMS(survey->rule->subject_id), error);
    for (int row = 0; row < PQntuples(rows);) {
        g_autoptr(GPtrArray) some = g_ptr_array_new();
        for (; row < PQntuples(rows) && some->len < IDS_AT_ONCE; row++) {
            if (ls_db_bool(rows, row, IS_CERTAIN))
                g_hash_table_add(survey->done, g_strdup(ls_db_text(rows, row, SUBJECT_ID)));
            else
                g_ptr_array_add(some, (char *)ls_db_text(rows, row, SUBJECT_ID));
        }
        if (!ls_sieve_visit(db, some, false, NULL, survey_entry, survey, error))
            return false;
    }
    return rows != NULL;
}

bool ls_rule_application_plan(LsRuleApplication *plan, LsDb *db, const char *subject_id, GError **error)
{
    *plan = (LsRuleApplication){ ls_rules_load(db, subject_id, error),
                                 .subject_ids = g_ptr_array_new_with_free_func(g_free) };
    if (!plan->rules)
        return false;
    const LsRule *rule = plan->rules->all->pdata[0];
    const LsLinkQuery query = ls_rule_query(rule->set->q);
    g_autoptr(GPtrArray) found = ls_links_ids(db, &query, 0, 0, error);
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!found || !find_done(db, &(Survey){ rule, done }, error))
        return false;
    plan->matches = found->len;
    for (guint i = 0; i < found->len; i++)
        if (!g_hash_table_contains(done, found->pdata[i]))
            g_ptr_array_add(plan->subject_ids, g_steal_pointer(&found->pdata[i]));
    return true;
}

void ls_rule_application_clear(LsRuleApplication *plan)
{
    ls_rules_free(plan->rules);
    g_clear_pointer(&plan->subject_ids, g_ptr_array_unref);
}

bool ls_command_apply_rule(LsWrite *write, LsDb *db, const LsRuleApplication *plan, const json_t *expected,
                           GError **error)
{
    const LsRule *rule = plan->rules->all->pdata[0];
    /* A repeat does what the first attempt left, under the ids that it did not use. */
    gint64 stored = ls_write_count_stored(write, db);
    if (stored == 0 && !ls_asked_check_count(expected, false, plan->subject_ids->len, error))
        return false;
    if (stored > 0 && plan->subject_ids->len == 0)
        ls_write_note_stored(write);
    ls_write_expect(write, (size_t)stored + plan->subject_ids->len);
    for (gint64 i = 0; i < stored; i++)
        ls_write_draft(write, &ls_link_edited, NULL);

    g_autoptr(json_t) payload = ls_rule_changes_json(&rule->edit);
    json_object_update_new(
        payload, json_pack("{s:s, s:s}", "rule_id", rule->edit.rule_id, "rule_name", rule->edit.rule_name));
    if (!ls_edit_entries(write, db, plan->subject_ids, &ls_link_edited, payload, error))
        return false;
    return ls_write_set_receipt(write, json_pack("{s:I, s:I, s:s}", /* clang-format off */
        "links", (json_int_t)stored + plan->subject_ids->len,
        "matches", (json_int_t)plan->matches,
        "correlation_id", ls_write_correlation_id(write))); /* clang-format on */
}

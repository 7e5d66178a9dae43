#include "commands/rules/apply.h"

#include "common/error.h"

#define IDS_AT_ONCE 5000

static bool plan_entry(const LsFoldedEntry *entry, const GPtrArray *asked, void *data, GError **error)
{
    LsRuleApplication *plan = data;
    if (ls_rule_has_acted(plan->rules->all->pdata[0], entry))
        return true;
    plan->entries++;
    for (guint i = 0; i < entry->links->len; i++)
        g_ptr_array_add(plan->link_ids, g_strdup(((const LsLink *)entry->links->pdata[i])->subject_id));
    return true;
}

bool ls_rule_application_plan(LsRuleApplication *plan, LsDb *db, const char *subject_id, GError **error)
{
    *plan = (LsRuleApplication){ ls_rules_load(db, subject_id, error),
                                 .link_ids = g_ptr_array_new_with_free_func(g_free) };
    if (!plan->rules)
        return false;
    const LsLinkQuery query = ls_rule_query(((const LsRule *)plan->rules->all->pdata[0])->set->q);
    g_autoptr(GPtrArray) ids = ls_links_ids(db, &query, 0, 0, error);
    if (!ids)
        return false;
    plan->matches = ids->len;
    for (guint first = 0; first < ids->len; first += IDS_AT_ONCE) {
        const GPtrArray some = { ids->pdata + first, MIN(ids->len - first, IDS_AT_ONCE) };
        if (!ls_sieve_visit(db, &some, false, plan->rules->renames, plan_entry, plan, error))
            return false;
    }
    return true;
}

void ls_rule_application_clear(LsRuleApplication *plan)
{
    ls_rules_free(plan->rules);
    g_clear_pointer(&plan->link_ids, g_ptr_array_unref);
}

static bool check_count(const json_t *expected, guint count, GError **error)
{
    if (expected && !json_is_integer(expected))
        return ls_fail(error, LS_ERROR_INVALID, "expect: must be the number of links that a dry_run gave");
    return !expected || json_integer_value(expected) == count ||
           ls_fail(error, LS_ERROR_CONFLICT, "expect: there are %u links now, so nothing was changed", count);
}

bool ls_command_apply_rule(LsWrite *write, LsDb *db, const LsRuleApplication *plan, const json_t *expected,
                           GError **error)
{
    const LsRule *rule = plan->rules->all->pdata[0];
    /* A repeat does what the first attempt left, under the ids that it did not use. */
    gint64 stored = ls_write_count_stored(write, db);
    if (stored == 0 && !check_count(expected, plan->entries, error))
        return false;
    if (stored > 0 && plan->entries == 0)
        ls_write_note_stored(write);
    ls_write_expect(write, (size_t)stored + plan->entries);
    for (gint64 i = 0; i < stored; i++)
        ls_write_draft(write, &ls_link_edited, NULL);

    for (guint i = 0; i < plan->link_ids->len; i++) {
        LsDraft draft = ls_write_draft(write, &ls_link_edited, plan->link_ids->pdata[i]);
        if (!ls_write_add(write, ls_event_new(&draft, &rule->edit.base, error)) ||
            !ls_write_drain(write, db, error))
            return false;
    }
    return ls_write_set_receipt(write, json_pack("{s:I, s:I, s:s}", /* clang-format off */
        "links", (json_int_t)(stored + plan->entries),
        "matches", (json_int_t)plan->matches,
        "correlation_id", ls_write_correlation_id(write))); /* clang-format on */
}

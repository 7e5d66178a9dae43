#include "commands/rules/rules.h"

#include "commands/asked.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/rules/rules.h"
#include "query/search/find.h"

static bool check_keys(json_t *asked, GError **error)
{
    static const char *const keys[] = { "name", "q", "changes", "paused", NULL };
    static const char *const changeable[] = { "add_tags",   "remove_tags", "read", "archived",    "pinned",
                                              "visibility", "title",       "note", "description", NULL };
    if (!ls_asked_check_keys(asked, keys, error))
        return false;
    json_t *changes = json_object_get(asked, "changes");
    if (changes && !json_is_object(changes))
        return ls_fail(error, LS_ERROR_INVALID, "changes: must be an object");
    const char *stray = ls_asked_stray_key(changes, changeable);
    return !stray || ls_fail(error, LS_ERROR_INVALID, "%s: not something that a rule can change", stray);
}

/* @rule is NULL for a new one. */
static json_t *make_payload(const LsRule *rule, json_t *asked)
{
    json_t *changes = json_object_get(asked, "changes");
    json_t *payload = changes ? json_copy(changes) : rule ? ls_rule_changes_json(&rule->edit) : json_object();
    if (rule)
        json_object_update_new(payload, json_pack("{s:s, s:s, s:b}", "name", rule->set->name, "q",
                                                  rule->set->q, "paused", rule->set->paused));
    json_object_update(payload, asked);
    json_object_del(payload, "changes");
    ls_asked_tidy_name(payload, "name");
    return payload;
}

static bool check_search(LsDb *db, const char *q, GError **error)
{
    g_autofree char *printable = ls_text_printable(q);
    if (!*g_strstrip(printable))
        return ls_fail(error, LS_ERROR_INVALID, "q: missing");
    const LsLinkQuery query = ls_rule_query(q);
    g_autoptr(LsTerm) term = ls_find_present_term(db, &query, error);
    return term != NULL;
}

bool ls_command_set_rule(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error)
{
    g_autoptr(LsRules) rules = ls_rules_load(db, subject_id, error);
    if (!rules || !check_keys(asked, error))
        return false;
    if (!subject_id && rules->all->len >= LS_MAX_RULES)
        return ls_fail(error, LS_ERROR_CONFLICT, "there can be up to %d rules", LS_MAX_RULES);
    g_autoptr(json_t) payload = make_payload(subject_id ? rules->all->pdata[0] : NULL, asked);
    LsDraft draft = ls_write_draft(write, &ls_rule_set, subject_id);
    g_autoptr(LsEvent) event = ls_event_from_payload(&draft, payload, error);
    /* A rule whose search has gone bad can still be paused. */
    return event &&
           (!json_object_get(asked, "q") || check_search(db, LS_PAYLOAD(RuleSet, event)->q, error)) &&
           ls_write_add_only(write, g_steal_pointer(&event));
}

bool ls_command_remove_rule(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(LsRules) rules = ls_rules_load(db, subject_id, error);
    LsDraft draft = ls_write_draft(write, &ls_rule_removed, subject_id);
    return rules && ls_write_add_only(write, ls_event_new(&draft, NULL, error));
}

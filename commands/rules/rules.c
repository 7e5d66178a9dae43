#include "commands/rules/rules.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/rules/rules.h"
#include "query/search/find.h"

static const char *find_stranger(json_t *object, const char *const *keys)
{
    const char *key;
    const json_t *value;
    json_object_foreach (object, key, value)
        if (!g_strv_contains(keys, key))
            return key;
    return NULL;
}

static bool check_keys(json_t *asked, GError **error)
{
    static const char *const keys[] = { "name", "q", "changes", "paused", NULL };
    static const char *const changeable[] = { "add_tags",   "remove_tags", "read", "archived",    "pinned",
                                              "visibility", "title",       "note", "description", NULL };
    const char *stranger = find_stranger(asked, keys);
    if (stranger)
        return ls_fail(error, LS_ERROR_INVALID, "%s: not a key of this request", stranger);
    json_t *changes = json_object_get(asked, "changes");
    if (changes && !json_is_object(changes))
        return ls_fail(error, LS_ERROR_INVALID, "changes: must be an object");
    stranger = find_stranger(changes, changeable);
    return !stranger ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not something that a rule can change", stranger);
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
    if (ls_json_text(payload, "name")) {
        g_autofree char *name = ls_text_printable(ls_json_text(payload, "name"));
        json_object_set_new(payload, "name", json_string(g_strstrip(name)));
    }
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

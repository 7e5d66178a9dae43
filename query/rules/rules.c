#include "query/rules/rules.h"

#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "query/search/find.h"
#include "subjects/link/edit-words.h"
#include "subjects/link/ruled.h"
#include "subjects/tags/slug.h"

enum {
    CREATED_AT = 3,
    SINCE,
    ACTED_AT
};

static void *own(LsRule *rule, void *memory)
{
    g_ptr_array_add(rule->owned, memory);
    return memory;
}

/* What the tags that were given these names when the rule was set are called now. */
static char **rename_tags(LsRule *rule, char **names, size_t count, const LsTagRenames *renames,
                          GTree *aliases)
{
    char **renamed = own(rule, g_new(char *, count + 1));
    for (size_t i = 0; i < count; i++) {
        g_autofree char *slug = ls_tag_slug(names[i]);
        g_autofree char *identity = ls_tag_identity(renames, slug, rule->event->received_at, false);
        const LsTagAlias *alias = g_tree_lookup(aliases, identity);
        const char *name = !alias                              ? names[i]
                           : alias->to_name                    ? alias->to_name
                           : g_str_equal(alias->to_slug, slug) ? names[i]
                                                               : alias->to_slug;
        renamed[i] = own(rule, g_strdup(name));
    }
    return renamed;
}

/* Takes @event. */
static LsRule *make_rule(LsEvent *event, const LsTagRenames *renames, GTree *aliases)
{
    const Ls__RuleSet *set = LS_PAYLOAD(RuleSet, event);
    LsRule *rule = g_new(LsRule, 1);
    *rule = (LsRule){ event->subject_id, set, ls_rule_edit(set), .event = event,
                      .owned = g_ptr_array_new_with_free_func(g_free) };
    rule->edit.rule_id = (char *)rule->subject_id;
    rule->edit.rule_name = own(rule, ls_rule_title(set));
    rule->edit.add_tags = rename_tags(rule, set->add_tags, set->n_add_tags, renames, aliases);
    rule->edit.remove_tags = rename_tags(rule, set->remove_tags, set->n_remove_tags, renames, aliases);
    return rule;
}

static void free_rule(void *data)
{
    g_autofree LsRule *rule = data;
    ls_event_unref(rule->event);
    g_ptr_array_unref(rule->owned);
}

void ls_rules_free(LsRules *rules)
{
    if (!rules)
        return;
    g_ptr_array_unref(rules->all);
    ls_tag_renames_free(rules->renames);
    g_free(rules);
}

LsRules *ls_rules_load(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/rules/sql/list-rules", LS_PARAMS(subject_id), error);
    if (rows && subject_id && PQntuples(rows) == 0) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such rule");
        return NULL;
    }
    g_autoptr(LsRules) rules = g_new0(LsRules, 1);
    rules->all = g_ptr_array_new_with_free_func(free_rule);
    if (!rows || !(rules->renames = ls_tag_renames_load(db, LS_TIME_NONE, error)))
        return NULL;
    g_autoptr(GTree) aliases = ls_tag_renames_aliases(rules->renames);
    for (int row = 0; row < PQntuples(rows); row++) {
        LsEvent *event = ls_ledger_event(rows, row, error);
        if (!event)
            return NULL;
        LsRule *rule = make_rule(event, rules->renames, aliases);
        rule->created_at = ls_db_time(rows, row, CREATED_AT);
        rule->since = ls_db_time(rows, row, SINCE);
        rule->acted_at = ls_db_time(rows, row, ACTED_AT);
        g_ptr_array_add(rules->all, rule);
    }
    return g_steal_pointer(&rules);
}

LsLinkQuery ls_rule_query(const char *q)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = q;
    return query;
}

bool ls_rule_has_acted(const LsRule *rule, const LsFoldedEntry *entry)
{
    for (guint i = 0; i < entry->links->len; i++)
        if (ls_link_is_ruled(entry->links->pdata[i], rule->subject_id))
            return true;
    return false;
}

/* A search that was sound may name a saved one that has since gone. */
static json_t *describe(LsDb *db, const LsRule *rule, GError **error)
{
    const LsLinkQuery query = ls_rule_query(rule->set->q);
    g_autoptr(GError) problem = NULL;
    ls_term_free(ls_find_present_term(db, &query, &problem));
    if (g_error_matches(problem, LS_ERROR, LS_ERROR_TRANSIENT)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    json_t *changes = ls_rule_changes_json(&rule->edit);
    g_autofree char *words = ls_edit_orders(changes);
    return json_pack("{s:s, s:s, s:s, s:o, s:s, s:b, s:o, s:o, s:o, s:s?}", /* clang-format off */
        "subject_id", rule->subject_id,
        "name", rule->set->name,
        "q", rule->set->q,
        "changes", changes,
        "summary", words,
        "paused", rule->set->paused,
        "created_at", ls_json_from_time(rule->created_at),
        "since", ls_json_from_time(rule->since),
        "acted_at", ls_json_from_time(rule->acted_at),
        "problem", problem ? problem->message : NULL); /* clang-format on */
}

json_t *ls_rules_list(LsDb *db, GError **error)
{
    g_autoptr(LsRules) rules = ls_rules_load(db, NULL, error);
    g_autoptr(json_t) items = json_array();
    for (guint i = 0; rules && i < rules->all->len; i++)
        if (json_array_append_new(items, describe(db, rules->all->pdata[i], error)) != 0)
            return NULL;
    return rules ? ls_page_new(g_steal_pointer(&items), NULL) : NULL;
}

json_t *ls_rules_get(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(LsRules) rules = ls_rules_load(db, subject_id, error);
    return rules ? describe(db, rules->all->pdata[0], error) : NULL;
}

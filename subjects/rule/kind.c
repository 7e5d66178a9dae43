/* A rule is what its last event says. */
#include "common/id.h"
#include "subjects/projection.h"
#include "subjects/rule/events.h"

#include <string.h>

typedef struct {
    const LsEvent *set; /* NULL if it was removed */
    gint64 created_at;
    gint64 since; /* what matched before this is the library as it was, and is left alone */
    char *title;
} Rule;

/* Before these types were declared, any token could emit events of their names, about anything. */
static bool is_meant(const LsEvent *event)
{
    return !event->save_only && g_str_has_prefix(event->subject_id, LS_RULE_PREFIX) &&
           ls_uuid_parse(event->subject_id + strlen(LS_RULE_PREFIX), NULL);
}

static void apply_set(Rule *rule, const LsEvent *event)
{
    const Ls__RuleSet *before = rule->set ? LS_PAYLOAD(RuleSet, rule->set) : NULL;
    if (!before)
        rule->created_at = event->received_at;
    if (!before || before->paused || !g_str_equal(before->q, LS_PAYLOAD(RuleSet, event)->q))
        rule->since = event->received_at;
    rule->set = event;
    g_free(rule->title);
    rule->title = ls_rule_title(LS_PAYLOAD(RuleSet, event));
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    Rule *rule = g_new0(Rule, 1);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type == &ls_rule_set && is_meant(event))
            apply_set(rule, event);
        else if (event->type == &ls_rule_removed && is_meant(event))
            rule->set = NULL;
    }
    return rule;
}

static void free_rule(void *state)
{
    g_free(((Rule *)state)->title);
    g_free(state);
}

static void project(const void *state, LsProjection *projection)
{
    const Rule *rule = state;
    projection->display_name = g_strdup(rule->title);
    if (!rule->set)
        return;
    const Ls__RuleSet *set = LS_PAYLOAD(RuleSet, rule->set);
    LsRow row = ls_projection_row(projection, "rules");
    ls_row_text(row, "name", set->name);
    ls_row_text(row, "q", set->q);
    ls_row_bool(row, "paused", set->paused);
    ls_row_time(row, "created_at", rule->created_at);
    ls_row_time(row, "since", rule->since);
    ls_row_uuid(row, "event_id", rule->set->id);
}

const LsKind ls_rule_kind = {
    .subject = "rule",
    .event_types = LS_EVENT_TYPES(&ls_rule_set, &ls_rule_removed),
    .fold = fold,
    .free = free_rule,
    .project = project,
    .tables = LS_TABLES("rules"),
};

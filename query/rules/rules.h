/* The rules as they stand now. */
#pragma once

#include "query/links.h"
#include "query/search/sieve.h"
#include "subjects/rule/events.h"

typedef struct {
    const char *subject_id;
    const Ls__RuleSet *set;
    Ls__LinkEdited edit; /* that it makes today, when its tags may have other names */
    gint64 created_at;
    gint64 since;
    gint64 acted_at; /* or LS_TIME_NONE */

    LsEvent *event;
    GPtrArray *owned;
} LsRule;

typedef struct {
    GPtrArray *all; /* LsRule, the oldest first */
    LsTagRenames *renames;
} LsRules;

/* Only the rule @subject_id, which must exist, unless that is NULL. */
LsRules *ls_rules_load(LsDb *db, const char *subject_id, GError **error);
void ls_rules_free(LsRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsRules, ls_rules_free)

LsLinkQuery ls_rule_query(const char *q);

/* Whether the rule has acted on any link of @entry. */
bool ls_rule_has_acted(const LsRule *rule, const LsFoldedEntry *entry);

/* As the API has them: a page of all, and one. */
json_t *ls_rules_list(LsDb *db, GError **error);
json_t *ls_rules_get(LsDb *db, const char *subject_id, GError **error);

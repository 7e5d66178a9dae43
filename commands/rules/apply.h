/* Applying a rule to the library: one change, to all that it finds and has not acted on. */
#pragma once

#include "commands/write.h"
#include "query/rules/rules.h"

typedef struct {
    LsRules *rules; /* only the one */
    guint matches;
    GPtrArray *subject_ids; /* of those of them that would change */
} LsRuleApplication;

/* All that a dry run needs. */
bool ls_rule_application_plan(LsRuleApplication *plan, LsDb *db, const char *subject_id, GError **error);
void ls_rule_application_clear(LsRuleApplication *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsRuleApplication, ls_rule_application_clear)

/* @expected, which may be NULL, is the number of entries that the caller was told of. */
bool ls_command_apply_rule(LsWrite *write, LsDb *db, const LsRuleApplication *plan, const json_t *expected,
                           GError **error);

/* All the rules that are in force, tried on a batch of links that is read once. */
#pragma once

#include "query/rules/rules.h"
#include "services/automator/follower.h"

typedef struct {
    const LsRule *rule;
    LsTerm *term; /* it does not leave out the trash, so that being restored is not coming to match */
    bool wants_trash;
} LsActiveRule;

typedef struct {
    LsRules *rules;
    GArray *active; /* LsActiveRule */
    gint64 loaded_at;
} LsRuleBatch;

bool ls_rule_batch_load(LsRuleBatch *batch, LsDb *db, GError **error);
void ls_rule_batch_clear(LsRuleBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsRuleBatch, ls_rule_batch_clear)

typedef struct {
    /* Is given an entry that a rule matches and has not acted on, and those of the ids that belong to it.
     * Returns the event because of which the rule acts now, or NULL if it does not. */
    const LsEvent *(*find_cause)(const LsActiveRule *active, const LsFoldedEntry *entry,
                                 const GPtrArray *asked, void *data);
    void *data;
    bool in_bulk; /* whatever the lane of the cause */
} LsRuleJudge;

/* Publishes the edits. Doing it again makes the same ids, or nothing. */
bool ls_rule_batch_run(const LsRuleBatch *batch, LsFollower *follower, LsDb *db, const GPtrArray *subject_ids,
                       const LsRuleJudge *judge, GError **error);

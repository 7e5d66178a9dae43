/* The types of a rule's events. What a rule does to a link is a link.edited that names it. */
#pragma once

#include "common/event.h"

#define LS_RULE_PREFIX "rule:"

extern const LsEventType ls_rule_set;
extern const LsEventType ls_rule_removed;

/* The edit that @rule makes. It points into @rule. */
Ls__LinkEdited ls_rule_edit(const Ls__RuleSet *rule);

/* The changes in a rule's @edit, as a bulk edit takes them. */
json_t *ls_rule_changes_json(const Ls__LinkEdited *edit);

/* Its name, or else the start of its search. */
char *ls_rule_title(const Ls__RuleSet *rule);

/* The edits that rules make to a link. */
#pragma once

#include "subjects/link/link.h"

bool ls_is_rule_edit(const LsEvent *event);

/* Whether a rule made the edit by itself, and not because the user applied it to the library. */
bool ls_is_unasked_edit(const LsEvent *event);

/* How many edits of the rule @rule_id the link has had, undone or not. */
guint ls_link_count_rule_edits(const LsLink *link, const char *rule_id);

/* Whether one of those has not been undone, even if the user has since changed what it did. */
bool ls_link_is_ruled(const LsLink *link, const char *rule_id);

/* The edit by which the user took off the tag that is now called @slug, so that no rule may give it; or NULL.
 */
const LsEvent *ls_link_tag_refusal(const LsLink *link, const char *slug);

/* The unasked edit that gave @link its @tag. NULL if it has the tag for any other reason. */
const LsEvent *ls_link_tag_rule_edit(const LsLink *link, const LsLinkTag *tag);

#include "subjects/rule/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-summary.h"
#include "common/json.h"
#include "common/text.h"
#include "subjects/link/edit-words.h"
#include "subjects/link/events.h"
#include "subjects/tags/slug.h"

#define MAX_NAME_BYTES 200
#define MAX_SEARCH_BYTES 2000
#define MAX_TEXT_BYTES 2000 /* every link gets a copy */

Ls__LinkEdited ls_rule_edit(const Ls__RuleSet *rule)
{
    Ls__LinkEdited edit = LS__LINK_EDITED__INIT;
    edit.n_add_tags = rule->n_add_tags;
    edit.add_tags = rule->add_tags;
    edit.n_remove_tags = rule->n_remove_tags;
    edit.remove_tags = rule->remove_tags;
    edit.read = rule->read;
    edit.archived = rule->archived;
    edit.pinned = rule->pinned;
    edit.visibility = rule->visibility;
    edit.title = rule->title;
    edit.note = rule->note;
    edit.description = rule->description;
    if (rule->set_read_case)
        edit.set_read_case = LS__LINK_EDITED__SET_READ_READ;
    if (rule->set_archived_case)
        edit.set_archived_case = LS__LINK_EDITED__SET_ARCHIVED_ARCHIVED;
    if (rule->set_pinned_case)
        edit.set_pinned_case = LS__LINK_EDITED__SET_PINNED_PINNED;
    if (*rule->visibility)
        edit.set_visibility_case = LS__LINK_EDITED__SET_VISIBILITY_VISIBILITY;
    if (*rule->title)
        edit.set_title_case = LS__LINK_EDITED__SET_TITLE_TITLE;
    if (*rule->note)
        edit.set_note_case = LS__LINK_EDITED__SET_NOTE_NOTE;
    if (*rule->description)
        edit.set_description_case = LS__LINK_EDITED__SET_DESCRIPTION_DESCRIPTION;
    return edit;
}

static json_t *tags_json(char **tags, size_t count)
{
    return count > 0 ? ls_json_from_strings((const char *const *)tags, count) : NULL;
}

json_t *ls_rule_changes_json(const Ls__LinkEdited *edit)
{
    return json_pack("{s:o*, s:o*, s:o*, s:o*, s:o*, s:s*, s:s*, s:s*, s:s*}", /* clang-format off */
        "add_tags", tags_json(edit->add_tags, edit->n_add_tags),
        "remove_tags", tags_json(edit->remove_tags, edit->n_remove_tags),
        "read", edit->set_read_case ? json_boolean(edit->read) : NULL,
        "archived", edit->set_archived_case ? json_boolean(edit->archived) : NULL,
        "pinned", edit->set_pinned_case ? json_boolean(edit->pinned) : NULL,
        "visibility", ls_text_or(edit->visibility, NULL),
        "title", ls_text_or(edit->title, NULL),
        "note", ls_text_or(edit->note, NULL),
        "description", ls_text_or(edit->description, NULL)); /* clang-format on */
}

static json_t *changes_of(const Ls__RuleSet *rule)
{
    const Ls__LinkEdited edit = ls_rule_edit(rule);
    return ls_rule_changes_json(&edit);
}

char *ls_rule_title(const Ls__RuleSet *rule)
{
    const char *title = ls_text_or(rule->name, rule->q);
    return ls_text_start(title, MAX_NAME_BYTES);
}

static bool check_optional(const char *field, const char *text, size_t limit, GError **error)
{
    return !*text || ls_check_text(field, text, limit, error);
}

static bool check_tags(const char *field, char *const *tags, size_t count, GError **error)
{
    if (!ls_check_tags(field, tags, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *slug = ls_tag_slug(tags[i]);
        if (!*slug)
            return ls_fail(error, LS_ERROR_INVALID, "%s: one has no word in it", field);
    }
    return true;
}

static bool check_changes(const Ls__RuleSet *rule, GError **error)
{
    if (*rule->visibility && !g_str_equal(rule->visibility, "private"))
        return ls_fail(error, LS_ERROR_INVALID, "visibility: a rule can only make a link private");
    g_autoptr(json_t) changes = changes_of(rule);
    if (json_object_size(changes) == 0)
        return ls_fail(error, LS_ERROR_INVALID, "changes: a rule needs a change to make, such as a tag");
    return check_tags("add_tags", rule->add_tags, rule->n_add_tags, error) &&
           check_tags("remove_tags", rule->remove_tags, rule->n_remove_tags, error) &&
           check_optional("title", rule->title, MAX_TEXT_BYTES, error) &&
           check_optional("note", rule->note, MAX_TEXT_BYTES, error) &&
           check_optional("description", rule->description, MAX_TEXT_BYTES, error);
}

static bool check_rule(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__RuleSet *rule = LS_PAYLOAD(RuleSet, event);
    *subject_id = g_strconcat(LS_RULE_PREFIX, event->id, NULL);
    return ls_check_text("q", rule->q, MAX_SEARCH_BYTES, error) &&
           check_optional("name", rule->name, MAX_NAME_BYTES, error) && check_changes(rule, error);
}

static char *describe_rule(const LsEvent *event)
{
    const Ls__RuleSet *rule = LS_PAYLOAD(RuleSet, event);
    g_autoptr(json_t) changes = changes_of(rule);
    g_autofree char *words = ls_edit_orders(changes);
    return g_strdup_printf("%s%s%s → %s%s", rule->name, *rule->name ? ": " : "", rule->q, words,
                           rule->paused ? " (paused)" : "");
}

LS_DESCRIBE_AS(describe_rule_removed, "deleted the rule")

const LsEventType ls_rule_set = {
    LS_EVENT_TYPE("rule.set", "rule", rule_set, FULL),
    .check = check_rule,
    .describe = describe_rule,
};

const LsEventType ls_rule_removed = {
    LS_EVENT_TYPE("rule.removed", "rule", event, FULL),
    .describe = describe_rule_removed,
};

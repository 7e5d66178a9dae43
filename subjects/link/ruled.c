/* A rule may be late, and cannot know of an edit that is still on its way. So it is the fold that makes a
 * rule's edit give way to the user, and keeps it from visitors. */
#include "subjects/link/ruled.h"

#include "subjects/link/internal.h"
#include "subjects/tags/slug.h"
#include "subjects/task/events.h"

bool ls_is_rule_edit(const LsEvent *event)
{
    return event->type == &ls_link_edited && *LS_PAYLOAD(LinkEdited, event)->rule_id;
}

bool ls_is_unasked_edit(const LsEvent *event)
{
    return ls_is_rule_edit(event) && g_str_has_prefix(event->source, LS_AGENT_PREFIX);
}

static guint count_edits(const LsLink *link, const char *rule_id, GHashTable *left_out)
{
    guint count = 0;
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        count += event->type == &ls_link_edited &&
                 g_str_equal(LS_PAYLOAD(LinkEdited, event)->rule_id, rule_id) &&
                 !(left_out && g_hash_table_contains(left_out, event->id));
    }
    return count;
}

guint ls_link_count_rule_edits(const LsLink *link, const char *rule_id)
{
    return count_edits(link, rule_id, NULL);
}

bool ls_link_is_ruled(const LsLink *link, const char *rule_id)
{
    if (count_edits(link, rule_id, NULL) == 0)
        return false;
    g_autoptr(GHashTable) undone = ls_link_find_undone(link->events);
    return count_edits(link, rule_id, undone) > 0;
}

static void spare_tags(Ls__LinkEdited *edit, char *const *given, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *slug = ls_tag_slug(given[i]);
        for (size_t j = edit->n_remove_tags; j-- > 0;) {
            g_autofree char *removed = ls_tag_slug(edit->remove_tags[j]);
            if (g_str_equal(slug, removed))
                edit->remove_tags[j] = edit->remove_tags[--edit->n_remove_tags];
        }
    }
}

static void yield_to_edit(Ls__LinkEdited *edit, const Ls__LinkEdited *users)
{
    if (users->set_read_case)
        edit->set_read_case = LS__LINK_EDITED__SET_READ__NOT_SET;
    if (users->set_archived_case)
        edit->set_archived_case = LS__LINK_EDITED__SET_ARCHIVED__NOT_SET;
    if (users->set_pinned_case)
        edit->set_pinned_case = LS__LINK_EDITED__SET_PINNED__NOT_SET;
    if (users->set_visibility_case)
        edit->set_visibility_case = LS__LINK_EDITED__SET_VISIBILITY__NOT_SET;
    if (users->set_title_case)
        edit->set_title_case = LS__LINK_EDITED__SET_TITLE__NOT_SET;
    if (users->set_note_case)
        edit->set_note_case = LS__LINK_EDITED__SET_NOTE__NOT_SET;
    if (users->set_description_case)
        edit->set_description_case = LS__LINK_EDITED__SET_DESCRIPTION__NOT_SET;
}

static void yield_to_save(Ls__LinkEdited *edit, const LsEvent *event)
{
    const Ls__LinkAdded save = ls_save_of(event);
    if (save.read)
        edit->set_read_case = LS__LINK_EDITED__SET_READ__NOT_SET;
    if (save.archived)
        edit->set_archived_case = LS__LINK_EDITED__SET_ARCHIVED__NOT_SET;
    if (save.pinned)
        edit->set_pinned_case = LS__LINK_EDITED__SET_PINNED__NOT_SET;
    if (*save.visibility)
        edit->set_visibility_case = LS__LINK_EDITED__SET_VISIBILITY__NOT_SET;
    spare_tags(edit, save.tags, save.n_tags);
}

/* Where the request that led to @event first touched the link. */
static guint find_origin(const LsLink *link, const LsEvent *event)
{
    for (guint i = 0; link->events->pdata[i] != event; i++)
        if (g_str_equal(((const LsEvent *)link->events->pdata[i])->correlation_id, event->correlation_id))
            return i;
    return 0;
}

/* The user's changes stand from the origin on. But what they saved or tagged there is what the rule is for,
 * so it may take such a tag off. */
static void yield_to_user(const LsLink *link, const LsEvent *event, Ls__LinkEdited *edit)
{
    g_autoptr(GHashTable) undone = ls_link_find_undone(link->events);
    for (guint i = find_origin(link, event); link->events->pdata[i] != event; i++) {
        const LsEvent *earlier = link->events->pdata[i];
        bool is_origin = g_str_equal(earlier->correlation_id, event->correlation_id);
        if (ls_is_unasked_edit(earlier) || (undone && g_hash_table_contains(undone, earlier->id)))
            continue;
        if (ls_is_save(earlier) && !is_origin && earlier->lane == LS_LANE_LIVE && !earlier->save_only)
            yield_to_save(edit, earlier);
        if (earlier->type != &ls_link_edited)
            continue;
        const Ls__LinkEdited *users = LS_PAYLOAD(LinkEdited, earlier);
        yield_to_edit(edit, users);
        if (!is_origin)
            spare_tags(edit, users->add_tags, users->n_add_tags);
    }
}

Ls__LinkEdited ls_link_temper_rule_edit(LsLink *link, const LsEvent *event)
{
    Ls__LinkEdited edit = *LS_PAYLOAD(LinkEdited, event);
    edit.remove_tags = g_memdup2(edit.remove_tags, edit.n_remove_tags * sizeof(char *));
    if (edit.remove_tags)
        g_ptr_array_add(link->texts, edit.remove_tags);
    if (ls_is_unasked_edit(event))
        yield_to_user(link, event, &edit);

    edit.set_text_case = LS__LINK_EDITED__SET_TEXT__NOT_SET;
    edit.set_approved_case = LS__LINK_EDITED__SET_APPROVED__NOT_SET;
    edit.approved = false;
    if (g_strcmp0(edit.visibility, "private") != 0)
        edit.set_visibility_case = LS__LINK_EDITED__SET_VISIBILITY__NOT_SET;
    bool stays_shared = link->shared_by && !edit.set_visibility_case;
    if (*link->title || stays_shared)
        edit.set_title_case = LS__LINK_EDITED__SET_TITLE__NOT_SET;
    if (*link->description || stays_shared)
        edit.set_description_case = LS__LINK_EDITED__SET_DESCRIPTION__NOT_SET;
    if (*link->note)
        edit.set_note_case = LS__LINK_EDITED__SET_NOTE__NOT_SET;
    return edit;
}

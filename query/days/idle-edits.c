#include "query/days/idle-edits.h"

#include "subjects/any/events.h"
#include "subjects/link/fields.h"

static bool has_same(const LsLink *before, const LsLink *after, const LsLinkField *field)
{
    g_auto(LsLinkValue) was = ls_link_value(before, field);
    g_auto(LsLinkValue) is = ls_link_value(after, field);
    return was.flag == is.flag && g_strcmp0(was.text, is.text) == 0;
}

void ls_edit_drop_idle(json_t *edit, const GPtrArray *history, const char *id)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_ptr_array_extend(ordered, (GPtrArray *)history, NULL, NULL);
    ls_events_sort(ordered);

    /* What was undone, however much later, is on no day, so it is nothing to compare with. */
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    LsEvent *own = NULL;
    for (guint i = 0; i < ordered->len; i++) {
        LsEvent *event = ordered->pdata[i];
        if (g_str_equal(event->id, id))
            own = event;
        else if (!own || event->type == &ls_change_undone)
            g_ptr_array_add(events, event);
    }
    if (!own)
        return;
    g_autoptr(LsLink) before = ls_link_fold(events);
    g_ptr_array_add(events, own);
    g_autoptr(LsLink) after = ls_link_fold(events);
    /* Approving again releases the tags that were withheld since. */
    bool releases = ls_link_needs_approval(before) != ls_link_needs_approval(after);
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->edit_key && has_same(before, after, field) &&
            !(releases && g_str_equal(field->edit_key, "approved")))
            json_object_del(edit, field->edit_key);
}

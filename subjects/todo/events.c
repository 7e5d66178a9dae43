#include "subjects/todo/events.h"

#include "common/text.h"

G_STATIC_ASSERT(sizeof(Ls__ItemCreated) == sizeof(Ls__ItemChanged) &&
                sizeof(Ls__ItemCompleted) == sizeof(Ls__ItemChanged));

static bool name_todo(const LsEvent *event, char **subject_id, GError **error)
{
    const char *external_id = LS_PAYLOAD(ItemChanged, event)->external_id;
    if (!ls_is_empty(external_id))
        *subject_id = g_strconcat(event->source, ":", external_id, NULL);
    return true;
}

static char *describe_todo(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(ItemChanged, event)->title);
}

#define ITEM_TYPE(name, message)                                                                      \
    {                                                                                                 \
        LS_EVENT_TYPE(name, "todo.item", message, FULL), .always_declared = true, .check = name_todo, \
                                                         .describe = describe_todo                    \
    }

const LsEventType ls_item_created = ITEM_TYPE("item.created", item_created);
const LsEventType ls_item_completed = ITEM_TYPE("item.completed", item_completed);
const LsEventType ls_item_reopened = ITEM_TYPE("item.reopened", item_changed);
const LsEventType ls_item_updated = ITEM_TYPE("item.updated", item_changed);
const LsEventType ls_item_deleted = ITEM_TYPE("item.deleted", item_changed);

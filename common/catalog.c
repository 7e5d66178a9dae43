#include "common/catalog.h"

#define ROW(kind, name, subject, message, access) \
    [kind] = { kind, name, subject, &ls__##message##__descriptor, LS_ACCESS_##access, 1 }

/* clang-format off */
static const LsEventType catalog[LS_EVENT_KINDS] = {
    ROW(LS_UNDECLARED,            NULL,                    NULL,               event,                FULL),
    ROW(LS_LINK_ADDED,            "link.added",            "link",             link_added,           SAVE),
    ROW(LS_LINK_EDITED,           "link.edited",           "link",             link_edited,          FULL),
    ROW(LS_LINK_TRASHED,          "link.trashed",          "link",             event,                FULL),
    ROW(LS_LINK_RESTORED,         "link.restored",         "link",             event,                FULL),
    ROW(LS_LINK_SPLIT,            "link.split",            "link",             event,                FULL),
    ROW(LS_LINK_PROGRESSED,       "link.progressed",       "link",             link_progressed,      FULL),
    ROW(LS_LINK_IMPORT_CANCELLED, "link.import_cancelled", "link",             import_withdrawn,     FULL),
    ROW(LS_LINK_IMPORT_UNDONE,    "link.import_undone",    "link",             import_withdrawn,     FULL),
    ROW(LS_FETCH_REQUESTED,       "fetch.requested",       "link",             event,                FULL),
    ROW(LS_CONTENT_FETCHED,       "content.fetched",       "link",             content_fetched,      OWNER),
    ROW(LS_ENRICHMENT_REQUESTED,  "enrichment.requested",  "link",             event,                FULL),
    ROW(LS_ENRICHMENT_COMPLETED,  "enrichment.completed",  "link",             enrichment_completed, OWNER),
    ROW(LS_WORK_DEFERRED,         "work.deferred",         "link",             work_deferred,        OWNER),
    ROW(LS_WORK_FAILED,           "work.failed",           "link",             work_failed,          OWNER),
    ROW(LS_TASK_PAUSED,           "task.paused",           "agent.task",       event,                FULL),
    ROW(LS_TASK_RESUMED,          "task.resumed",          "agent.task",       event,                FULL),
    ROW(LS_IMPORT_STARTED,        "import.started",        "import",           import_started,       OWNER),
    ROW(LS_IMPORT_FINISHED,       "import.finished",       "import",           import_finished,      OWNER),
    ROW(LS_IMPORT_CANCELLED,      "import.cancelled",      "import",           event,                OWNER),
    ROW(LS_IMPORT_UNDONE,         "import.undone",         "import",           event,                OWNER),
    ROW(LS_IMPORT_MATCHED,        "import.matched",        NULL,               import_matched,       OWNER),
    ROW(LS_TAG_RENAMED,           "tag.renamed",           "tags",             tag_renamed,          FULL),
    ROW(LS_TAG_RENAME_UNDONE,     "tag.rename_undone",     "tags",             tag_rename_undone,    FULL),
    ROW(LS_TAG_CREATED,           "tag.created",           NULL,               event,                FULL),
    ROW(LS_TAG_DELETED,           "tag.deleted",           NULL,               event,                FULL),
    ROW(LS_READING_RECORDED,      "reading.recorded",      "home.temperature", reading_recorded,     SAVE),
    ROW(LS_ITEM_CREATED,          "item.created",          "todo.item",        item_created,         FULL),
    ROW(LS_ITEM_COMPLETED,        "item.completed",        "todo.item",        item_completed,       FULL),
    ROW(LS_ITEM_REOPENED,         "item.reopened",         "todo.item",        item_changed,         FULL),
    ROW(LS_ITEM_UPDATED,          "item.updated",          "todo.item",        item_changed,         FULL),
    ROW(LS_ITEM_DELETED,          "item.deleted",          "todo.item",        item_changed,         FULL),
    ROW(LS_ANNOTATION_ADDED,      "annotation.added",      "annotation",       annotation_added,     FULL),
    ROW(LS_ANNOTATION_REMOVED,    "annotation.removed",    "annotation",       event,                FULL),
    ROW(LS_CHANGE_UNDONE,         "change.undone",         NULL,               change_undone,        FULL),
    ROW(LS_TOKEN_CREATED,         "token.created",         "token",            token_created,        NOBODY),
    ROW(LS_TOKEN_REVOKED,         "token.revoked",         "token",            event,                NOBODY),
    ROW(LS_SESSION_OPENED,        "session.opened",        "session",          event,                NOBODY),
    ROW(LS_BACKUP_FINISHED,       "backup.finished",       "backup",           event,                OWNER),
    ROW(LS_SUBJECT_FORGOTTEN,     "subject.forgotten",     NULL,               event,                NOBODY),
};
/* clang-format on */

const LsEventType *ls_event_type(LsEventKind kind)
{
    return &catalog[kind];
}

const LsEventType *ls_event_type_find(const char *name)
{
    for (size_t i = LS_UNDECLARED + 1; i < G_N_ELEMENTS(catalog); i++)
        if (g_str_equal(catalog[i].name, name))
            return &catalog[i];
    return &catalog[LS_UNDECLARED];
}

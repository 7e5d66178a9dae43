/* The event types that lifestream itself knows. */
#pragma once

#include "proto/events.pb-c.h"

#include <glib.h>
#include <stdbool.h>

#define LS_TAGS_SUBJECT_ID "tags:aliases"
#define LS_TASK_PREFIX "task:"
#define LS_IMPORT_PREFIX "import:"
#define LS_AGENT_PREFIX "agent:"

/* The source of what an import writes itself, as opposed to what agents make of it. */
#define LS_IMPORT_SOURCE "import"

/* The source_context of a link that an import read from our own JSON Lines. */
#define LS_OWN_EXPORT_FORMAT "lifestream"

typedef enum {
    LS_UNDECLARED,
    LS_LINK_ADDED,
    LS_LINK_EDITED,
    LS_LINK_TRASHED,
    LS_LINK_RESTORED,
    LS_LINK_SPLIT,
    LS_LINK_PROGRESSED,
    LS_LINK_IMPORT_CANCELLED,
    LS_LINK_IMPORT_UNDONE,
    LS_FETCH_REQUESTED,
    LS_CONTENT_FETCHED,
    LS_ENRICHMENT_REQUESTED,
    LS_ENRICHMENT_COMPLETED,
    LS_WORK_DEFERRED,
    LS_WORK_FAILED,
    LS_TASK_PAUSED,
    LS_TASK_RESUMED,
    LS_IMPORT_STARTED,
    LS_IMPORT_FINISHED,
    LS_IMPORT_CANCELLED,
    LS_IMPORT_UNDONE,
    LS_IMPORT_MATCHED,
    LS_TAG_RENAMED,
    LS_TAG_RENAME_UNDONE,
    LS_TAG_CREATED,
    LS_TAG_DELETED,
    LS_READING_RECORDED,
    LS_ITEM_CREATED,
    LS_ITEM_COMPLETED,
    LS_ITEM_REOPENED,
    LS_ITEM_UPDATED,
    LS_ITEM_DELETED,
    LS_ANNOTATION_ADDED,
    LS_ANNOTATION_REMOVED,
    LS_CHANGE_UNDONE,
    LS_TOKEN_CREATED,
    LS_TOKEN_REVOKED,
    LS_SESSION_OPENED,
    LS_BACKUP_FINISHED,
    LS_SUBJECT_FORGOTTEN,
    LS_EVENT_KINDS,
} LsEventKind;

/* Who may post a type to /v1/events. Each level includes the ones before it. */
typedef enum {
    LS_ACCESS_SAVE,
    LS_ACCESS_FULL,
    LS_ACCESS_OWNER,
    LS_ACCESS_NOBODY,
} LsAccess;

typedef struct {
    LsEventKind kind;
    const char *name;    /* NULL for LS_UNDECLARED */
    const char *subject; /* NULL if it may be any */
    const ProtobufCMessageDescriptor *descriptor;
    LsAccess access;
    int version; /* the newest that this release can apply */
} LsEventType;

const LsEventType *ls_event_type(LsEventKind kind);

/* Never NULL: a name that nobody declared gets the row of LS_UNDECLARED. */
const LsEventType *ls_event_type_find(const char *name);

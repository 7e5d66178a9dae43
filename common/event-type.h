/* What lifestream knows of one type of event. The types themselves are in subjects/, and are compared by
 * address. */
#pragma once

#include "proto/events.pb-c.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct LsEvent LsEvent;

/* Who may post a type to /v1/events. Each level includes the ones before it. */
typedef enum {
    LS_ACCESS_SAVE,
    LS_ACCESS_FULL,
    LS_ACCESS_OWNER,
    LS_ACCESS_NOBODY,
} LsAccess;

typedef struct {
    const char *name;
    const char *subject; /* NULL if it may be any */
    const ProtobufCMessageDescriptor *descriptor;
    LsAccess access;
    int version; /* the newest that this release can apply */

    /* The rest is optional. */

    /* No release has let users emit it as a type of their own. Any other may have such events, and those that
     * do not fit it are read as undeclared, not refused. */
    bool always_declared;
    bool any_subject; /* .subject is only the default */

    /* Checks what protobuf's types cannot say, given an event that has no more than its id, source and
     * payload. If the payload names a subject, sets @subject_id to that. The ledger is read through this too,
     * so it may never become stricter. */
    bool (*check)(const LsEvent *event, char **subject_id, GError **error);
    bool payload_names_subject; /* whatever the envelope says */

    /* Texts for the metadata of a new event, as an object, or NULL. */
    json_t *(*metadata)(const LsEvent *event);

    /* Texts that may be long and that no fold looks into, ended by NULL: see ls_event_abridge(). */
    const char *const *long_fields;
    /* Shortens a payload that is too large by @excess bytes. New strings go into @kept. */
    void (*shorten)(ProtobufCMessage *payload, size_t excess, GPtrArray *kept);
    /* Fields that only the event's bytes hold, and no JSON shows, ended by NULL. */
    const char *const *secret_fields;

    char *(*describe)(const LsEvent *event);
    const char *(*failure)(const LsEvent *event);
} LsEventType;

/* The fields that every type has. */
#define LS_EVENT_TYPE(name, subject, message, access) \
    name, subject, &ls__##message##__descriptor, LS_ACCESS_##access, 1

/* Stands for every name that nobody declared. */
extern const LsEventType ls_undeclared;

/* These two are all that common/ asks of the layer above it. subjects/kinds.c answers them. */

/* Never NULL: it may be &ls_undeclared. */
const LsEventType *ls_event_type_find(const char *name);

/* Whether a subject of the kind @subject can have that id. */
bool ls_subject_check_id(const char *subject, const char *subject_id, GError **error);

/* What the files behind common/event.h share. */
#pragma once

#include "common/event.h"

#include <jansson.h>

/* Every message begins like an Ls__Event, so the envelope is always in the same place. */
#define LS_ENVELOPE_OF(message) (((Ls__Event *)(message))->base_event)
#define LS_ENVELOPE_FIELD 1
#define LS_EXTRA_FIELD 100

#define LS_FIELD(type, message, field) G_STRUCT_MEMBER(type, message, (field)->offset)
#define LS_FIELD_COUNT(message, field) G_STRUCT_MEMBER(size_t, message, (field)->quantifier_offset)
#define LS_FIELD_CASE(message, field) G_STRUCT_MEMBER(guint32, message, (field)->quantifier_offset)

/* Holds on to what a message under construction points to. */
static inline void *ls_keep(GPtrArray *kept, void *memory)
{
    g_ptr_array_add(kept, memory);
    return memory;
}

/* wire.c: refuses what protobuf-c would crash on or misread. Says which row of the catalog the bytes are. */
const LsEventType *ls_wire_check(const guint8 *bytes, size_t length, GError **error);

/* rules.c */
const LsEventType *ls_event_type_for(const char *name, int version);

/* Checks what protobuf's types cannot say. If the payload names its subject, sets @subject_id to that. */
bool ls_payload_check(LsEventKind kind, const ProtobufCMessage *payload, const char *source,
                      char **subject_id, GError **error);
bool ls_envelope_check(const LsEvent *event, GError **error);

/* message-json.c. What comes from JSON points into it and into @kept. */
json_t *ls_message_to_json(const ProtobufCMessage *message);
ProtobufCMessage *ls_message_from_json(const ProtobufCMessageDescriptor *descriptor, json_t *object,
                                       GPtrArray *kept, GError **error);

/* struct-json.c */
json_t *ls_struct_to_json(const Google__Protobuf__Struct *fields);
Google__Protobuf__Struct *ls_struct_from_json(json_t *object, GPtrArray *kept);

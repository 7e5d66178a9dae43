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

/* Whether @field holds messages that are parts of a payload, such as a StoredFile. No oneof may. */
static inline bool ls_field_is_part(const ProtobufCFieldDescriptor *field)
{
    return field->type == PROTOBUF_C_TYPE_MESSAGE && field->descriptor != &ls__base_event__descriptor &&
           field->descriptor != &google__protobuf__timestamp__descriptor;
}

/* Holds on to what a message under construction points to. */
static inline void *ls_keep(GPtrArray *kept, void *memory)
{
    g_ptr_array_add(kept, memory);
    return memory;
}

/* wire.c: refuses what protobuf-c would crash on or misread, if it read the bytes as @type. */
bool ls_wire_check(const LsEventType *type, const guint8 *bytes, size_t length, GError **error);
const LsEventType *ls_wire_type(const guint8 *bytes, size_t length);

/* parse.c: ls_event_parse() as one type, whatever the envelope names. */
LsEvent *ls_event_parse_as(const LsEventType *type, const void *bytes, size_t length, LsLane lane,
                           gint64 stored_at, GError **error);

/* files.c */
bool ls_files_check(const LsEvent *event, GError **error);

/* rules.c */
const LsEventType *ls_event_type_for(const char *name, int version);

bool ls_payload_check(const LsEvent *event, char **subject_id, GError **error);
bool ls_envelope_check(const LsEvent *event, GError **error);

/* message-json.c. What comes from JSON points into it and into @kept. */
json_t *ls_message_to_json(const ProtobufCMessage *message);
ProtobufCMessage *ls_message_from_json(const ProtobufCMessageDescriptor *descriptor, json_t *object,
                                       GPtrArray *kept, GError **error);

/* struct-json.c */
json_t *ls_struct_to_json(const Google__Protobuf__Struct *fields);
Google__Protobuf__Struct *ls_struct_from_json(json_t *object, GPtrArray *kept);

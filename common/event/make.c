/* A draft and a payload to the bytes of an event. */
#include "common/error.h"
#include "common/event/internal.h"
#include "common/id.h"
#include "common/json.h"
#include "common/text.h"

#include <stdatomic.h>
#include <string.h>

/* NATS counts headers towards its payload limit, which is 1 MiB unless the server says otherwise. */
#define HEADER_ROOM 1024
#define OWN_KEYS 5 /* in the metadata */
#define WORTH_ABRIDGING 2048

static _Atomic size_t size_limit = 1024 * 1024 - HEADER_ROOM;

void ls_event_limit_size(size_t max_payload)
{
    if (max_payload > HEADER_ROOM && max_payload - HEADER_ROOM < size_limit)
        size_limit = max_payload - HEADER_ROOM;
}

static char *repaired(const char *text, GPtrArray *kept)
{
    if (!text)
        return (char *)protobuf_c_empty_string;
    return g_utf8_validate(text, -1, NULL) ? (char *)text : ls_keep(kept, g_utf8_make_valid(text, -1));
}

static ProtobufCMessage *copy_repaired(const ProtobufCMessageDescriptor *descriptor,
                                       const ProtobufCMessage *payload, GPtrArray *kept);

static void repair_parts(ProtobufCMessage *copy, const ProtobufCFieldDescriptor *field, GPtrArray *kept)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        if (LS_FIELD(void *, copy, field))
            LS_FIELD(void *, copy, field) =
                copy_repaired(field->descriptor, LS_FIELD(void *, copy, field), kept);
        return;
    }
    void **parts = ls_keep(kept, g_new(void *, LS_FIELD_COUNT(copy, field)));
    for (size_t i = 0; i < LS_FIELD_COUNT(copy, field); i++)
        parts[i] = copy_repaired(field->descriptor, LS_FIELD(void **, copy, field)[i], kept);
    LS_FIELD(void **, copy, field) = parts;
}

/* A shallow copy of @payload whose strings are all valid UTF-8. */
static ProtobufCMessage *copy_repaired(const ProtobufCMessageDescriptor *descriptor,
                                       const ProtobufCMessage *payload, GPtrArray *kept)
{
    ProtobufCMessage *copy = ls_keep(kept, g_malloc(descriptor->sizeof_message));
    if (!payload) {
        protobuf_c_message_init(descriptor, copy);
        return copy;
    }
    g_assert(payload->descriptor == descriptor);
    memcpy(copy, payload, descriptor->sizeof_message);

    for (const ProtobufCFieldDescriptor *field = descriptor->fields;
         field < descriptor->fields + descriptor->n_fields; field++) {
        if (ls_field_is_part(field))
            repair_parts(copy, field, kept);
        if (field->type != PROTOBUF_C_TYPE_STRING)
            continue;
        if (field->label != PROTOBUF_C_LABEL_REPEATED) {
            LS_FIELD(char *, copy, field) = repaired(LS_FIELD(char *, copy, field), kept);
            continue;
        }
        char **items = ls_keep(kept, g_new(char *, LS_FIELD_COUNT(copy, field)));
        for (size_t i = 0; i < LS_FIELD_COUNT(copy, field); i++)
            items[i] = repaired(LS_FIELD(char **, copy, field)[i], kept);
        LS_FIELD(char **, copy, field) = items;
    }
    return copy;
}

typedef struct {
    Google__Protobuf__Struct__FieldsEntry entry;
    Google__Protobuf__Value value;
} TextEntry;

static void add_text(Google__Protobuf__Struct *metadata, const char *key, const char *text, GPtrArray *kept)
{
    if (ls_is_empty(text))
        return;
    TextEntry *added = ls_keep(kept, g_new(TextEntry, 1));
    *added = (TextEntry){ GOOGLE__PROTOBUF__STRUCT__FIELDS_ENTRY__INIT, GOOGLE__PROTOBUF__VALUE__INIT };
    added->entry.key = (char *)key;
    added->entry.value = &added->value;
    added->value.kind_case = GOOGLE__PROTOBUF__VALUE__KIND_STRING_VALUE;
    added->value.string_value = repaired(text, kept);
    metadata->fields[metadata->n_fields++] = &added->entry;
}

static bool has_key(const Google__Protobuf__Struct *metadata, const char *key)
{
    for (size_t i = 0; metadata && i < metadata->n_fields; i++)
        if (g_str_equal(metadata->fields[i]->key, key))
            return true;
    return false;
}

static Google__Protobuf__Struct make_metadata(const LsDraft *draft, const LsEvent *begun, gint64 received_at,
                                              GPtrArray *kept)
{
    g_autoptr(json_t) of_type = begun->type->metadata ? begun->type->metadata(begun) : NULL;
    size_t further = draft->metadata ? draft->metadata->n_fields : 0;
    Google__Protobuf__Struct metadata = GOOGLE__PROTOBUF__STRUCT__INIT;
    metadata.fields = ls_keep(
        kept, g_new(Google__Protobuf__Struct__FieldsEntry *, OWN_KEYS + json_object_size(of_type) + further));
    add_text(&metadata, "source", begun->source, kept);
    add_text(&metadata, "received_at", ls_keep(kept, g_strdup(ls_time_format(received_at).text)), kept);
    add_text(&metadata, "token", draft->token, kept);
    add_text(&metadata, "token_scope", draft->save_only ? "save" : NULL, kept);
    add_text(&metadata, "request", draft->request, kept);
    const char *key;
    const json_t *text;
    json_object_foreach (of_type, key, text)
        if (!has_key(draft->metadata, key))
            add_text(&metadata, g_intern_string(key), ls_keep(kept, g_strdup(json_string_value(text))), kept);
    for (size_t i = 0; i < further; i++)
        metadata.fields[metadata.n_fields++] = draft->metadata->fields[i];
    return metadata;
}

static LsEvent *pack(const LsEventType *type, ProtobufCMessage *message, LsLane lane, GPtrArray *kept,
                     GError **error)
{
    size_t limit = size_limit;
    size_t size = protobuf_c_message_get_packed_size(message);
    if (size > limit && type->shorten) {
        type->shorten(message, size - limit, kept);
        size = protobuf_c_message_get_packed_size(message);
    }
    if (size > limit) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "the event takes %zu bytes, and the limit is %zu", size, limit);
        return NULL;
    }
    guint8 *bytes = ls_keep(kept, g_malloc(size));
    protobuf_c_message_pack(message, bytes);
    return ls_event_parse_as(type, bytes, size, lane, 0, error);
}

/* "note.taken" is about a "note". */
static char *domain_of(const char *event_type, GPtrArray *kept)
{
    const char *dot = strrchr(event_type, '.');
    return dot ? ls_keep(kept, g_strndup(event_type, (size_t)(dot - event_type))) : (char *)event_type;
}

LsEvent *ls_event_new(const LsDraft *draft, const ProtobufCMessage *payload, GError **error)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_full(16, g_free);
    const LsEventType *type = draft->type ? draft->type : &ls_undeclared;
    const char *source = ls_text_or(draft->source, ls_text_or(draft->token, "unknown"));
    ProtobufCMessage *message = copy_repaired(type->descriptor, payload, kept);

    LsUuid new_id = ls_is_empty(draft->id) ? ls_uuid_new() : (LsUuid){ "" };
    const char *id = ls_text_or(draft->id, new_id.text);
    const LsEvent begun = { .type = type, .id = id, .source = source, .message = message };
    g_autofree char *derived = NULL;
    if (!ls_payload_check(&begun, &derived, error))
        return NULL;

    gint64 received_at = draft->received_at != 0 ? draft->received_at : ls_time_stamp();
    Google__Protobuf__Timestamp timestamp =
        ls_timestamp_from_time(draft->occurred_at ? *draft->occurred_at : received_at);
    Google__Protobuf__Struct metadata = make_metadata(draft, &begun, received_at, kept);

    Ls__BaseEvent envelope = LS__BASE_EVENT__INIT;
    envelope.event_id = (char *)id;
    envelope.event_type = repaired(ls_text_or(draft->event_type, type->name), kept);
    envelope.timestamp = &timestamp;
    envelope.aggregate_id =
        repaired(type->payload_names_subject ? derived : ls_text_or(draft->subject_id, derived), kept);
    envelope.aggregate_type = repaired(
        ls_text_or(draft->subject, type->subject ? type->subject : domain_of(envelope.event_type, kept)),
        kept);
    envelope.version = draft->schema_version != 0 ? draft->schema_version : type->version;
    envelope.correlation_id = (char *)ls_text_or(draft->correlation_id, id);
    envelope.causation_id = (char *)ls_text_or(draft->causation_id, "");
    envelope.metadata = &metadata;
    LS_ENVELOPE_OF(message) = &envelope;
    return pack(type, message, draft->lane, kept, error);
}

LsEvent *ls_event_restamp(const LsEvent *event, gint64 received_at, GError **error)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    const Google__Protobuf__Struct *before = event->envelope->metadata;
    Google__Protobuf__Struct metadata = GOOGLE__PROTOBUF__STRUCT__INIT;
    metadata.fields = ls_keep(kept, g_new(Google__Protobuf__Struct__FieldsEntry *, before->n_fields));
    LsTimeText stamp = ls_time_format(received_at);
    for (size_t i = 0; i < before->n_fields; i++) {
        if (g_str_equal(before->fields[i]->key, "received_at"))
            add_text(&metadata, "received_at", stamp.text, kept);
        else
            metadata.fields[metadata.n_fields++] = before->fields[i];
    }
    Ls__BaseEvent envelope = *event->envelope;
    envelope.metadata = &metadata;
    ProtobufCMessage *message =
        ls_keep(kept, g_memdup2(event->message, event->type->descriptor->sizeof_message));
    LS_ENVELOPE_OF(message) = &envelope;
    return pack(event->type, message, event->lane, kept, error);
}

GBytes *ls_event_abridge(const LsEvent *event)
{
    if (event->abridged)
        return g_bytes_new(event->bytes, event->length);
    if (!event->type->long_fields || event->length < WORTH_ABRIDGING)
        return NULL;
    const ProtobufCMessageDescriptor *descriptor = event->type->descriptor;
    g_autofree ProtobufCMessage *message = g_memdup2(event->message, descriptor->sizeof_message);
    for (const char *const *name = event->type->long_fields; *name; name++)
        LS_FIELD(const char *, message, protobuf_c_message_descriptor_get_field_by_name(descriptor, *name)) =
            protobuf_c_empty_string;
    guint8 *bytes = g_malloc(protobuf_c_message_get_packed_size(message));
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}

/* Bytes to an LsEvent. Every event comes into being here, ours too, so all are checked alike. */
#include "common/error.h"
#include "common/event/internal.h"
#include "common/json.h"
#include "common/text.h"

#include <string.h>

#define PIECE_ALIGNMENT 8
#define ROOM_FOR_STRUCTS 896

/* An event is one allocation: its bytes, then room to unpack them into. A message is dozens of small pieces,
 * and allocating those one by one was the largest single cost of an import. */
typedef struct {
    LsEvent event;
    char *derived_subject_id;
    guint8 *unused; /* the start of the room that is left */
    size_t room;
    GSList *overflow; /* pieces that did not fit */
    _Alignas(PIECE_ALIGNMENT) guint8 bytes[];
} Stored;

static size_t aligned(size_t size)
{
    return (size + PIECE_ALIGNMENT - 1) / PIECE_ALIGNMENT * PIECE_ALIGNMENT;
}

static void *take_piece(void *data, size_t size)
{
    Stored *stored = data;
    size = aligned(MAX(size, 1));
    if (size > stored->room) {
        stored->overflow = g_slist_prepend(stored->overflow, g_malloc(size));
        return stored->overflow->data;
    }
    stored->room -= size;
    stored->unused += size;
    return stored->unused - size;
}

static void keep_piece(void *stored, void *piece)
{
}

static Stored *new_stored(const void *bytes, size_t length)
{
    size_t room = aligned(length) + ROOM_FOR_STRUCTS;
    Stored *stored = g_atomic_rc_box_alloc(sizeof(Stored) + aligned(length) + room);
    *stored = (Stored){ .unused = stored->bytes + aligned(length), .room = room };
    stored->event.bytes = memcpy(stored->bytes, bytes, length);
    stored->event.length = length;
    return stored;
}

const char *ls_lane_name(LsLane lane)
{
    return lane == LS_LANE_LIVE ? "live" : "bulk";
}

LsLane ls_lane_from_name(const char *name)
{
    return g_str_equal(name, ls_lane_name(LS_LANE_LIVE)) ? LS_LANE_LIVE : LS_LANE_BULK;
}

gint64 ls_timestamp_to_time(const Google__Protobuf__Timestamp *timestamp)
{
    const gint64 far_out_of_range = G_MAXINT64 / G_USEC_PER_SEC / 2;
    return CLAMP(timestamp->seconds, -far_out_of_range, far_out_of_range) * G_USEC_PER_SEC +
           timestamp->nanos / 1000;
}

Google__Protobuf__Timestamp ls_timestamp_from_time(gint64 time)
{
    gint64 micros = ((time % G_USEC_PER_SEC) + G_USEC_PER_SEC) % G_USEC_PER_SEC;
    Google__Protobuf__Timestamp timestamp = GOOGLE__PROTOBUF__TIMESTAMP__INIT;
    timestamp.seconds = (time - micros) / G_USEC_PER_SEC;
    timestamp.nanos = (gint32)micros * 1000;
    return timestamp;
}

const char *ls_event_metadata(const LsEvent *event, const char *key)
{
    const Ls__BaseEvent *envelope = event->envelope;
    for (size_t i = 0; envelope->metadata && i < envelope->metadata->n_fields; i++) {
        const Google__Protobuf__Struct__FieldsEntry *entry = envelope->metadata->fields[i];
        if (g_str_equal(entry->key, key) && entry->value &&
            entry->value->kind_case == GOOGLE__PROTOBUF__VALUE__KIND_STRING_VALUE)
            return entry->value->string_value;
    }
    return NULL;
}

static const char *lower_in_place(char *id)
{
    for (char *at = id; *at; at++)
        if (g_ascii_isupper(*at))
            *at = g_ascii_tolower(*at);
    return id;
}

static bool read_envelope(LsEvent *event, gint64 stored_at, GError **error)
{
    Ls__BaseEvent *envelope = LS_ENVELOPE_OF(event->message);
    if (!envelope)
        return ls_fail(error, LS_ERROR_INVALID, "base_event: missing");
    event->envelope = envelope;
    event->id = lower_in_place(envelope->event_id);
    event->correlation_id = ls_text_or(lower_in_place(envelope->correlation_id), event->id);
    event->causation_id = lower_in_place(envelope->causation_id);
    event->event_type = envelope->event_type;
    event->schema_version = envelope->version != 0 ? envelope->version : 1;
    event->subject = ls_text_or(envelope->aggregate_type, event->type->subject);
    event->subject_id = envelope->aggregate_id;
    event->source = ls_text_or(ls_event_metadata(event, "source"), "unknown");
    event->save_only = g_strcmp0(ls_event_metadata(event, "token_scope"), "save") == 0;
    if (event->type != &ls_undeclared &&
        ls_event_type_for(event->event_type, event->schema_version) != event->type)
        return ls_fail(error, LS_ERROR_INVALID, "base_event: given twice, and the two disagree");

    const char *received_at = ls_event_metadata(event, "received_at");
    event->received_at = stored_at;
    if (!ls_is_empty(received_at) && !ls_time_parse(received_at, &event->received_at, error)) {
        g_prefix_error(error, "received_at: ");
        return false;
    }
    event->occurred_at = envelope->timestamp ? ls_timestamp_to_time(envelope->timestamp) : event->received_at;
    return true;
}

static bool read_extra_json(LsEvent *event, GError **error)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(event->type->descriptor, LS_EXTRA_FIELD);
    event->extra_json = LS_FIELD(const char *, event->message, field);
    if (!*event->extra_json)
        return true;
    g_autoptr(json_t) extra = ls_json_parse(event->extra_json, strlen(event->extra_json), NULL, error);
    if (extra && !json_is_object(extra))
        return ls_fail(error, LS_ERROR_INVALID, "extra_json: not a JSON object");
    g_prefix_error(error, "extra_json: ");
    return extra != NULL;
}

LsEvent *ls_event_parse_as(const LsEventType *type, const void *bytes, size_t length, LsLane lane,
                           gint64 stored_at, GError **error)
{
    if (!ls_wire_check(type, bytes, length, error))
        return NULL;
    Stored *stored = new_stored(bytes, length);
    g_autoptr(LsEvent) event = &stored->event;
    ProtobufCAllocator allocator = { take_piece, keep_piece, stored };
    const ProtobufCMessage *message = protobuf_c_message_unpack(type->descriptor, &allocator, length, bytes);
    if (!message) {
        ls_fail(error, LS_ERROR_INVALID, "its fields are not those of %s", type->descriptor->short_name);
        return NULL;
    }
    event->type = type;
    event->lane = lane;
    event->message = message;
    if (!read_envelope(event, stored_at, error) || !read_extra_json(event, error) ||
        !ls_payload_check(event, &stored->derived_subject_id, error))
        return NULL;
    if (stored->derived_subject_id && (type->payload_names_subject || !*event->subject_id))
        event->subject_id = stored->derived_subject_id;
    return ls_envelope_check(event, error) ? g_steal_pointer(&event) : NULL;
}

static bool names_a_field(const ProtobufCMessageDescriptor *descriptor, json_t *payload)
{
    for (unsigned i = 0; i < descriptor->n_fields; i++)
        if (json_object_get(payload, descriptor->fields[i].name))
            return true;
    return descriptor == ls_undeclared.descriptor;
}

/* @plain was emitted before its name was declared as @type, so its whole payload is in extra_json. Its bytes
 * stay as they are. NULL if it does not fit. */
static LsEvent *read_as_declared(const LsEvent *plain, const LsEventType *type)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(json_t) payload = ls_message_to_json(plain->message);
    ProtobufCMessage *message = names_a_field(type->descriptor, payload)
                                    ? ls_message_from_json(type->descriptor, payload, kept, NULL)
                                    : NULL;
    if (!message)
        return NULL;
    LS_ENVELOPE_OF(message) = LS_ENVELOPE_OF(plain->message);
    guint8 *bytes = ls_keep(kept, g_malloc(protobuf_c_message_get_packed_size(message)));
    size_t length = protobuf_c_message_pack(message, bytes);
    LsEvent *event = ls_event_parse_as(type, bytes, length, plain->lane, plain->received_at, NULL);
    if (event) {
        event->bytes = memcpy(take_piece(event, plain->length), plain->bytes, plain->length);
        event->length = plain->length;
    }
    return event;
}

LsEvent *ls_event_parse(const void *bytes, size_t length, LsLane lane, gint64 stored_at, GError **error)
{
    const LsEventType *type = ls_wire_type(bytes, length);
    if (type->always_declared)
        return ls_event_parse_as(type, bytes, length, lane, stored_at, error);

    /* One from before its type was declared has extra_json, so most need not be read twice. */
    g_autoptr(GError) misfit = NULL;
    g_autoptr(LsEvent) declared = ls_event_parse_as(type, bytes, length, lane, stored_at, &misfit);
    if (declared && !*declared->extra_json)
        return g_steal_pointer(&declared);

    g_autoptr(LsEvent) plain = ls_event_parse_as(&ls_undeclared, bytes, length, lane, stored_at, NULL);
    bool from_before = plain && *plain->extra_json && plain->message->n_unknown_fields == 0;
    LsEvent *read = from_before ? read_as_declared(plain, type) : g_steal_pointer(&declared);
    if (!read && !plain)
        g_propagate_error(error, g_steal_pointer(&misfit));
    return read ? read : g_steal_pointer(&plain);
}

LsEvent *ls_event_ref(const LsEvent *event)
{
    return g_atomic_rc_box_acquire((LsEvent *)event);
}

static void clear_stored(void *data)
{
    Stored *stored = data;
    g_slist_free_full(stored->overflow, g_free);
    g_free(stored->derived_subject_id);
}

void ls_event_unref(LsEvent *event)
{
    if (event)
        g_atomic_rc_box_release_full(event, clear_stored);
}

GPtrArray *ls_events_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ls_event_unref);
}

static int compare_events(const void *left, const void *right)
{
    const LsEvent *a = *(LsEvent *const *)left;
    const LsEvent *b = *(LsEvent *const *)right;
    if (a->received_at != b->received_at)
        return a->received_at < b->received_at ? -1 : 1;
    return strcmp(a->id, b->id);
}

void ls_events_sort(GPtrArray *events)
{
    g_ptr_array_sort(events, compare_events);
}

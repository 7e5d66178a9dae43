/* A draft and a payload to the bytes of an event. */
#include "common/error.h"
#include "common/event/internal.h"
#include "common/id.h"
#include "common/text.h"

#include <stdatomic.h>
#include <string.h>

/* NATS counts headers towards its payload limit, which is 1 MiB unless the server says otherwise. */
#define HEADER_ROOM 1024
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

static void mark_sharing(Google__Protobuf__Struct *metadata, const LsDraft *draft,
                         const ProtobufCMessage *payload, GPtrArray *kept)
{
    const LsEvent as = { .message = payload };
    const char *visibility = draft->kind == LS_LINK_ADDED    ? as.link_added->visibility
                             : draft->kind == LS_LINK_EDITED ? as.link_edited->visibility
                                                             : "";
    bool shares = *visibility && !g_str_equal(visibility, "private");
    if ((shares || (draft->kind == LS_LINK_EDITED && as.link_edited->set_description_case)) &&
        !has_key(draft->metadata, LS_SHARES_KEY))
        add_text(metadata, LS_SHARES_KEY, "description", kept);
    /* An unlisted link's address is a hash of the event that made it so, and must not be guessable. */
    if (g_str_equal(visibility, "unlisted") && !has_key(draft->metadata, "nonce"))
        add_text(metadata, "nonce", ls_keep(kept, ls_secret_new()), kept);
}

static Google__Protobuf__Struct make_metadata(const LsDraft *draft, const ProtobufCMessage *payload,
                                              const char *source, gint64 received_at, GPtrArray *kept)
{
    size_t further = draft->metadata ? draft->metadata->n_fields : 0;
    Google__Protobuf__Struct metadata = GOOGLE__PROTOBUF__STRUCT__INIT;
    metadata.fields = ls_keep(kept, g_new(Google__Protobuf__Struct__FieldsEntry *, 7 + further));
    add_text(&metadata, "source", source, kept);
    add_text(&metadata, "received_at", ls_keep(kept, g_strdup(ls_time_format(received_at).text)), kept);
    add_text(&metadata, "token", draft->token, kept);
    add_text(&metadata, "token_scope", draft->save_only ? "save" : NULL, kept);
    add_text(&metadata, "request", draft->request, kept);
    mark_sharing(&metadata, draft, payload, kept);
    for (size_t i = 0; i < further; i++)
        metadata.fields[metadata.n_fields++] = draft->metadata->fields[i];
    return metadata;
}

/* The text and the reading copy each get half the room, and whatever the other leaves of its half. */
static void cut_page(Ls__ContentFetched *page, size_t excess, GPtrArray *kept)
{
    size_t text_length = strlen(page->text_content);
    size_t html_length = strlen(page->reading_html);
    size_t room = text_length + html_length - MIN(excess, text_length + html_length);

    text_length = ls_text_fit(page->text_content, room - MIN(html_length, room / 2));
    size_t html_room = ls_text_fit(page->reading_html, room - text_length);
    const char *last_tag = html_room < html_length ? memrchr(page->reading_html, '<', html_room) : NULL;
    if (last_tag && !memchr(last_tag, '>', (size_t)(page->reading_html + html_room - last_tag)))
        html_room = (size_t)(last_tag - page->reading_html);

    page->text_content = ls_keep(kept, g_strndup(page->text_content, text_length));
    page->reading_html = ls_keep(kept, g_strndup(page->reading_html, html_room));
    page->truncated = true;
}

static LsEvent *pack(ProtobufCMessage *message, LsLane lane, GPtrArray *kept, GError **error)
{
    size_t limit = size_limit;
    size_t size = protobuf_c_message_get_packed_size(message);
    if (size > limit && message->descriptor == &ls__content_fetched__descriptor) {
        const size_t room_for_the_flag = 2;
        cut_page((Ls__ContentFetched *)message, size - limit + room_for_the_flag, kept);
        size = protobuf_c_message_get_packed_size(message);
    }
    if (size > limit) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "the event takes %zu bytes, and the limit is %zu", size, limit);
        return NULL;
    }
    guint8 *bytes = ls_keep(kept, g_malloc(size));
    protobuf_c_message_pack(message, bytes);
    return ls_event_parse(bytes, size, lane, 0, error);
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
    const LsEventType *type = ls_event_type(draft->kind);
    const char *source = ls_text_or(draft->source, ls_text_or(draft->token, "unknown"));
    ProtobufCMessage *message = copy_repaired(type->descriptor, payload, kept);

    g_autofree char *derived = NULL;
    if (!ls_payload_check(type->kind, message, source, &derived, error))
        return NULL;
    LsUuid new_id = ls_is_empty(draft->id) ? ls_uuid_new() : (LsUuid){ "" };
    const char *id = ls_text_or(draft->id, new_id.text);
    if (type->kind == LS_ANNOTATION_ADDED)
        derived = g_strconcat("anno:", id, NULL);

    gint64 received_at = draft->received_at != 0 ? draft->received_at : ls_time_stamp();
    Google__Protobuf__Timestamp timestamp =
        ls_timestamp_from_time(draft->occurred_at ? *draft->occurred_at : received_at);
    Google__Protobuf__Struct metadata = make_metadata(draft, message, source, received_at, kept);

    Ls__BaseEvent envelope = LS__BASE_EVENT__INIT;
    envelope.event_id = (char *)id;
    envelope.event_type = repaired(ls_text_or(draft->event_type, type->name), kept);
    envelope.timestamp = &timestamp;
    envelope.aggregate_id =
        repaired(type->kind == LS_LINK_ADDED ? derived : ls_text_or(draft->subject_id, derived), kept);
    envelope.aggregate_type = repaired(
        ls_text_or(draft->subject, type->subject ? type->subject : domain_of(envelope.event_type, kept)),
        kept);
    envelope.version = draft->schema_version != 0 ? draft->schema_version : type->version;
    envelope.correlation_id = (char *)ls_text_or(draft->correlation_id, id);
    envelope.causation_id = (char *)ls_text_or(draft->causation_id, "");
    envelope.metadata = &metadata;
    LS_ENVELOPE_OF(message) = &envelope;
    return pack(message, draft->lane, kept, error);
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
    return pack(message, event->lane, kept, error);
}

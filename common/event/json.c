#include "common/error.h"
#include "common/event-json.h"
#include "common/event/internal.h"
#include "common/text.h"

json_t *ls_event_payload_json(const LsEvent *event)
{
    json_t *payload = ls_message_to_json(event->message);
    for (const char *const *field = event->type->secret_fields; field && *field; field++)
        json_object_del(payload, *field);
    return payload;
}

json_t *ls_event_to_json(const LsEvent *event)
{
    json_t *metadata = ls_struct_to_json(event->envelope->metadata);
    json_object_del(metadata, "source");
    json_object_del(metadata, "received_at");
    return json_pack("{s:s, s:o, s:o, s:s, s:s, s:s, s:s, s:i, s:s, s:s?, s:o, s:o}", /* clang-format off */
        "id", event->id,
        "occurred_at", ls_json_from_time(event->occurred_at),
        "received_at", ls_json_from_time(event->received_at),
        "source", event->source,
        "subject", event->subject,
        "subject_id", event->subject_id,
        "event_type", event->event_type,
        "schema_version", event->schema_version,
        "correlation_id", event->correlation_id,
        "causation_id", ls_text_or(event->causation_id, NULL),
        "metadata", metadata,
        "payload", ls_event_payload_json(event)); /* clang-format on */
}

LsEvent *ls_event_from_payload(const LsDraft *draft, json_t *payload, GError **error)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    ProtobufCMessage *message =
        ls_message_from_json((draft->type ? draft->type : &ls_undeclared)->descriptor, payload, kept, error);
    return message ? ls_event_new(draft, message, error) : NULL;
}

typedef struct {
    LsDraft draft;
    gint64 occurred_at;
    json_t *payload;
    json_t *metadata;
} Reading;

static const char **text_slot(LsDraft *draft, const char *key)
{
    const struct {
        const char *key;
        const char **slot;
    } slots[] = {
        { "event_type", &draft->event_type },
        { "source", &draft->source },
        { "subject", &draft->subject },
        { "subject_id", &draft->subject_id },
        { "id", &draft->id },
        { "correlation_id", &draft->correlation_id },
        { "causation_id", &draft->causation_id },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++)
        if (g_str_equal(slots[i].key, key))
            return slots[i].slot;
    return NULL;
}

static bool read_time(const json_t *value, gint64 *time, GError **error)
{
    return ls_time_parse(ls_text_or(json_string_value(value), ""), time, error);
}

static bool read_member(Reading *reading, const char *key, json_t *value, GError **error)
{
    LsDraft *draft = &reading->draft;
    const char **slot = text_slot(draft, key);
    if (slot) {
        *slot = ls_text_or(json_string_value(value), *slot);
        return json_is_string(value) || ls_fail(error, LS_ERROR_INVALID, "must be a string");
    }
    if (g_str_equal(key, "occurred_at")) {
        draft->occurred_at = &reading->occurred_at;
        return read_time(value, &reading->occurred_at, error);
    }
    if (g_str_equal(key, "received_at") || g_str_equal(key, "ingested_at"))
        return draft->token || read_time(value, &draft->received_at, error);
    if (g_str_equal(key, "schema_version")) {
        draft->schema_version = (int)CLAMP(json_integer_value(value), 0, G_MAXINT);
        return draft->schema_version > 0 || ls_fail(error, LS_ERROR_INVALID, "must be a whole number from 1");
    }
    if (g_str_equal(key, "payload") || g_str_equal(key, "metadata")) {
        if (g_str_equal(key, "payload"))
            reading->payload = value;
        else
            json_object_update(reading->metadata, value);
        return json_is_object(value) || ls_fail(error, LS_ERROR_INVALID, "must be an object");
    }
    /* Reads add these to an event. Any other key is the sender's, and is kept. */
    if (!g_strv_contains(
            (const char *const[]){ "lane", "stream_seq", "position", "summary", "failure", NULL }, key))
        json_object_set(reading->metadata, key, value);
    return true;
}

LsEvent *ls_event_from_json(json_t *object, const LsDraft *defaults, GError **error)
{
    if (!json_is_object(object)) {
        ls_fail(error, LS_ERROR_INVALID, "an event must be a JSON object");
        return NULL;
    }
    g_autoptr(json_t) metadata = json_object();
    Reading reading = { .draft = *defaults, .metadata = metadata };
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (!json_is_null(value) && !read_member(&reading, key, value, error)) {
            g_prefix_error(error, "%s: ", key);
            return NULL;
        }
    }
    json_object_del(metadata, "source");
    json_object_del(metadata, "received_at");
    if (defaults->token) {
        json_object_del(metadata, "token");
        json_object_del(metadata, "token_scope");
    }

    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    LsDraft *draft = &reading.draft;
    draft->metadata = ls_struct_from_json(metadata, kept);
    draft->type = ls_event_type_for(ls_text_or(draft->event_type, ""), draft->schema_version);
    return ls_event_from_payload(draft, reading.payload, error);
}

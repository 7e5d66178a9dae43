/* A message's own fields to JSON and back, for every type at once, through protobuf-c's descriptors.
 * It knows the field types that the contract uses: string, repeated string, bool, int32, uint32, double,
 * Timestamp, and parts that are made of those. */
#include "common/error.h"
#include "common/event/internal.h"
#include "common/json.h"

#include <math.h>
#include <string.h>

static bool is_oneof(const ProtobufCFieldDescriptor *field)
{
    return field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
}

static bool is_envelope(const ProtobufCFieldDescriptor *field)
{
    return field->descriptor == &ls__base_event__descriptor;
}

static json_t *parts_to_json(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return LS_FIELD(void *, message, field) ? ls_message_to_json(LS_FIELD(void *, message, field)) : NULL;
    json_t *array = LS_FIELD_COUNT(message, field) > 0 ? json_array() : NULL;
    for (size_t i = 0; i < LS_FIELD_COUNT(message, field); i++)
        json_array_append_new(array, ls_message_to_json(LS_FIELD(void **, message, field)[i]));
    return array;
}

/* NULL for a field that is not on the wire. */
static json_t *field_to_json(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    if (ls_field_is_part(field))
        return parts_to_json(message, field);
    bool keep_zero = is_oneof(field);
    if (is_oneof(field) && LS_FIELD_CASE(message, field) != field->id)
        return NULL;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        size_t count = LS_FIELD_COUNT(message, field);
        return count > 0 ? ls_json_from_strings(LS_FIELD(const char *const *, message, field), count) : NULL;
    }
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING: {
        const char *text = LS_FIELD(const char *, message, field);
        return *text || keep_zero ? ls_json_from_text(text) : NULL;
    }
    case PROTOBUF_C_TYPE_BOOL: {
        bool flag = LS_FIELD(protobuf_c_boolean, message, field);
        return flag || keep_zero ? json_boolean(flag) : NULL;
    }
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_UINT32: {
        json_int_t number = field->type == PROTOBUF_C_TYPE_INT32
                                ? (json_int_t)LS_FIELD(gint32, message, field)
                                : (json_int_t)LS_FIELD(guint32, message, field);
        return number != 0 || keep_zero ? json_integer(number) : NULL;
    }
    case PROTOBUF_C_TYPE_DOUBLE:
        return json_real(LS_FIELD(double, message, field));
    default: {
        const Google__Protobuf__Timestamp *time =
            LS_FIELD(const Google__Protobuf__Timestamp *, message, field);
        return time ? ls_json_from_time(ls_timestamp_to_time(time)) : NULL;
    }
    }
}

json_t *ls_message_to_json(const ProtobufCMessage *message)
{
    json_t *object = json_object();
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (field->id == LS_EXTRA_FIELD && *LS_FIELD(const char *, message, field)) {
            const char *text = LS_FIELD(const char *, message, field);
            g_autoptr(json_t) extra = ls_json_parse(text, strlen(text), NULL, NULL);
            json_object_update_missing(object, extra);
        } else if (!is_envelope(field)) {
            json_t *value = field_to_json(message, field);
            if (value)
                json_object_set_new_nocheck(object, field->name, value);
        }
    }
    return object;
}

/* Ids and tags often come as numbers. */
static char *text_from_json(const json_t *value, GPtrArray *kept)
{
    return json_is_integer(value) ? ls_keep(kept, ls_json_dump(value)) : (char *)json_string_value(value);
}

/* Templates, such as Home Assistant's, often quote numbers. */
static bool number_from_json(const json_t *value, double *number)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    *number = text ? g_ascii_strtod(text, &end) : json_number_value(value);
    return text ? end != text && *end == '\0' && isfinite(*number) : json_is_number(value);
}

static bool strings_from_json(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                              const json_t *array, GPtrArray *kept)
{
    char **items = ls_keep(kept, g_new(char *, json_array_size(array)));
    for (size_t i = 0; i < json_array_size(array); i++) {
        items[i] = text_from_json(json_array_get(array, i), kept);
        if (!items[i])
            return false;
    }
    LS_FIELD(char **, message, field) = items;
    LS_FIELD_COUNT(message, field) = json_array_size(array);
    return json_is_array(array);
}

static bool timestamp_from_json(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                                const json_t *value, GPtrArray *kept)
{
    gint64 time;
    if (!json_is_string(value) || !ls_time_parse(json_string_value(value), &time, NULL))
        return false;
    Google__Protobuf__Timestamp timestamp = ls_timestamp_from_time(time);
    LS_FIELD(void *, message, field) = ls_keep(kept, g_memdup2(&timestamp, sizeof timestamp));
    return true;
}

/* Returns NULL, or what @value should have been. */
static const char *field_from_json(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                                   const json_t *value, GPtrArray *kept)
{
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return strings_from_json(message, field, value, kept) ? NULL : "an array of strings";
    if (is_oneof(field))
        LS_FIELD_CASE(message, field) = field->id;

    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        LS_FIELD(char *, message, field) = text_from_json(value, kept);
        return LS_FIELD(char *, message, field) ? NULL : "a string";
    case PROTOBUF_C_TYPE_BOOL:
        LS_FIELD(protobuf_c_boolean, message, field) = json_is_true(value);
        return json_is_boolean(value) ? NULL : "true or false";
    case PROTOBUF_C_TYPE_INT32:
        LS_FIELD(gint32, message, field) = (gint32)json_integer_value(value);
        return json_is_integer(value) && json_integer_value(value) == LS_FIELD(gint32, message, field)
                   ? NULL
                   : "a whole number of 32 bits";
    case PROTOBUF_C_TYPE_UINT32:
        LS_FIELD(guint32, message, field) = (guint32)json_integer_value(value);
        return json_is_integer(value) && json_integer_value(value) == LS_FIELD(guint32, message, field)
                   ? NULL
                   : "a whole number from 0 to 4294967295";
    case PROTOBUF_C_TYPE_DOUBLE:
        return number_from_json(value, &LS_FIELD(double, message, field)) ? NULL : "a number";
    default:
        return timestamp_from_json(message, field, value, kept) ? NULL
                                                                : "a time such as 2026-03-01T09:30:00Z";
    }
}

static bool part_from_json(void **part, const ProtobufCFieldDescriptor *field, json_t *value, GPtrArray *kept,
                           GError **error)
{
    if (!json_is_object(value))
        return ls_fail(error, LS_ERROR_INVALID, "%s: not an object", field->name);
    *part = ls_message_from_json(field->descriptor, value, kept, error);
    g_prefix_error(error, "%s: ", field->name);
    return *part != NULL;
}

static bool parts_from_json(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field, json_t *value,
                            GPtrArray *kept, GError **error)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return part_from_json(&LS_FIELD(void *, message, field), field, value, kept, error);
    void **parts = ls_keep(kept, g_new(void *, json_array_size(value)));
    LS_FIELD(void **, message, field) = parts;
    LS_FIELD_COUNT(message, field) = json_array_size(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!part_from_json(&parts[i], field, json_array_get(value, i), kept, error))
            return false;
    return json_is_array(value) || ls_fail(error, LS_ERROR_INVALID, "%s: must be an array", field->name);
}

ProtobufCMessage *ls_message_from_json(const ProtobufCMessageDescriptor *descriptor, json_t *object,
                                       GPtrArray *kept, GError **error)
{
    ProtobufCMessage *message = ls_keep(kept, g_malloc(descriptor->sizeof_message));
    protobuf_c_message_init(descriptor, message);
    g_autoptr(json_t) extra = NULL;

    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field_by_name(descriptor, key);
        if (!field && !protobuf_c_message_descriptor_get_field(descriptor, LS_EXTRA_FIELD)) {
            ls_fail(error, LS_ERROR_INVALID, "%s: not a field of %s", key, descriptor->short_name);
            return NULL;
        }
        if (!field || is_envelope(field) || field->id == LS_EXTRA_FIELD) {
            extra = extra ? extra : json_object();
            json_object_set_nocheck(extra, key, value);
            continue;
        }
        if (ls_field_is_part(field)) {
            if (!json_is_null(value) && !parts_from_json(message, field, value, kept, error))
                return NULL;
            continue;
        }
        const char *expected = json_is_null(value) ? NULL : field_from_json(message, field, value, kept);
        if (expected) {
            ls_fail(error, LS_ERROR_INVALID, "%s: must be %s", key, expected);
            return NULL;
        }
    }
    if (extra)
        LS_FIELD(char *, message, protobuf_c_message_descriptor_get_field(descriptor, LS_EXTRA_FIELD)) =
            ls_keep(kept, ls_json_dump(extra));
    return message;
}

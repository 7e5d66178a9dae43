/* A look at a message before protobuf-c sees it. That library recurses without a limit, never checks
 * UTF-8, and cuts a string at its first NUL. */
#include "common/error.h"
#include "common/event/internal.h"

#include <string.h>

#define TYPE_FIELD 2
#define VERSION_FIELD 6

typedef struct {
    const guint8 *at;
    const guint8 *end;
} Span;

typedef struct {
    guint64 number;
    guint64 value; /* of a varint */
    Span body;     /* of a length-prefixed field; NULL for the others */
} Field;

static bool read_varint(Span *span, guint64 *value)
{
    *value = 0;
    for (int shift = 0; shift < 64 && span->at < span->end; shift += 7) {
        guint8 byte = *span->at++;
        *value |= (guint64)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool read_field(Span *span, Field *field)
{
    guint64 key;
    if (!read_varint(span, &key) || key > G_MAXUINT32 || key >> 3 == 0)
        return false;
    *field = (Field){ .number = key >> 3 };

    guint64 length;
    switch (key & 7) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        return read_varint(span, &field->value);
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        length = 8;
        break;
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        length = 4;
        break;
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        if (!read_varint(span, &length))
            return false;
        field->body.at = span->at;
        break;
    default:
        return false;
    }
    if (length > (guint64)(span->end - span->at))
        return false;
    span->at += length;
    field->body.end = span->at;
    return true;
}

static bool check_message(Span span, const ProtobufCMessageDescriptor *descriptor, int depth, GError **error)
{
    depth += descriptor == &google__protobuf__value__descriptor;
    if (depth > LS_EVENT_MAX_DEPTH)
        return ls_fail(error, LS_ERROR_INVALID, "metadata: nested more than %d deep", LS_EVENT_MAX_DEPTH);

    for (Field field; span.at < span.end;) {
        if (!read_field(&span, &field))
            return ls_fail(error, LS_ERROR_INVALID, "not a protobuf message");
        const ProtobufCFieldDescriptor *known =
            protobuf_c_message_descriptor_get_field(descriptor, field.number);
        if (!known || !field.body.at)
            continue;
        if (known->type == PROTOBUF_C_TYPE_MESSAGE &&
            !check_message(field.body, known->descriptor, depth, error))
            return false;
        if (known->type == PROTOBUF_C_TYPE_STRING &&
            !g_utf8_validate_len((const char *)field.body.at, (gsize)(field.body.end - field.body.at), NULL))
            return ls_fail(error, LS_ERROR_INVALID, "%s: not UTF-8 without NUL", known->name);
    }
    return true;
}

const LsEventType *ls_wire_type(const guint8 *bytes, size_t length)
{
    Span span = { bytes, length > 0 ? bytes + length : bytes };
    char name[64] = "";
    int version = 0;
    for (Field outer; span.at < span.end && read_field(&span, &outer);) {
        if (outer.number != LS_ENVELOPE_FIELD || !outer.body.at)
            continue;
        for (Field inner; outer.body.at < outer.body.end && read_field(&outer.body, &inner);) {
            if (inner.number == VERSION_FIELD)
                version = (int)(guint32)inner.value;
            if (inner.number == TYPE_FIELD && inner.body.at) {
                size_t fitting = MIN((size_t)(inner.body.end - inner.body.at), sizeof name - 1);
                *(char *)mempcpy(name, inner.body.at, fitting) = '\0';
            }
        }
    }
    return ls_event_type_for(name, version);
}

bool ls_wire_check(const LsEventType *type, const guint8 *bytes, size_t length, GError **error)
{
    if (length == 0)
        return ls_fail(error, LS_ERROR_INVALID, "the message is empty");
    return check_message((Span){ bytes, bytes + length }, type->descriptor, 0, error);
}

#include "import/read/slice.h"

#include "common/error.h"

#define MAX_RECORD_BYTES ((size_t)64 << 20)
/* Parsed, a value of three bytes can take two hundred. */
#define MAX_RECORD_VALUES 200000

/* No string holds a line break, so a line that was cut off ends its string. */
static const char *skip_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

static const char *skip_value(const char *at, const char *end)
{
    if (*at == '"')
        return skip_string(at, end);
    if (*at != '{' && *at != '[') {
        do
            at++;
        while (at < end && !g_ascii_isspace(*at) && *at != ',' && *at != ']' && *at != '}');
        return at;
    }
    size_t depth = 0;
    do {
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? skip_string(at, end) : at + 1;
    } while (at < end && depth > 0);
    return at;
}

bool ls_slice_next(LsSpan *rest, LsSpan *value)
{
    if (rest->length == 0)
        return false;
    const char *end = ls_span_end(*rest);
    const char *at = rest->start;
    while (at < end && (g_ascii_isspace(*at) || *at == ',' || *at == ':'))
        at++;
    bool found = at < end && *at != ']' && *at != '}';
    *value = ls_span_between(at, found ? skip_value(at, end) : at);
    *rest = ls_span_between(ls_span_end(*value), end);
    return found;
}

bool ls_slice_next_record(LsSpan *rest, LsSpan *record, bool by_line)
{
    if (!by_line)
        return ls_slice_next(rest, record);
    const char *end = ls_span_end(*rest);
    *record = ls_line_at(ls_skip_space(rest->start, end), end);
    *rest = ls_span_between(ls_span_end(*record), end);
    return record->length > 0;
}

static LsSpan inside(LsSpan value, const char *bracket)
{
    return ls_span_starts_with(value, bracket) ? (LsSpan){ value.start + 1, value.length - 1 }
                                               : (LsSpan){ 0 };
}

LsSpan ls_slice_items(LsSpan array)
{
    return inside(array, "[");
}

LsSpan ls_slice_member(LsSpan object, const char *key)
{
    LsSpan rest = inside(object, "{");
    for (LsSpan name, value; ls_slice_next(&rest, &name) && ls_slice_next(&rest, &value);)
        if (name.length == strlen(key) + 2 && memcmp(name.start + 1, key, strlen(key)) == 0)
            return value;
    return (LsSpan){ 0 };
}

/* Each value follows a comma or an opening bracket. */
static bool has_too_many_values(LsSpan text)
{
    if (text.length <= MAX_RECORD_VALUES)
        return false;
    size_t count = 0;
    const char *end = ls_span_end(text);
    for (const char *at = text.start; at < end && count <= MAX_RECORD_VALUES;) {
        count += *at == ',' || *at == '[' || *at == '{';
        at = *at == '"' ? skip_string(at, end) : at + 1;
    }
    return count > MAX_RECORD_VALUES;
}

static json_t *parse(LsSpan text, GError **error)
{
    if (!has_too_many_values(text))
        return ls_json_parse(text.start, text.length, NULL, error);
    ls_fail(error, LS_ERROR_TOO_LARGE, "it holds more than %d values", MAX_RECORD_VALUES);
    return NULL;
}

json_t *ls_slice_parse(LsSpan object, LsSpan left_out, GError **error)
{
    if (!ls_span_starts_with(object, "{")) {
        ls_fail(error, LS_ERROR_INVALID, "not a JSON object");
        return NULL;
    }
    if (object.length - left_out.length > MAX_RECORD_BYTES) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "larger than %zu MiB", MAX_RECORD_BYTES >> 20);
        return NULL;
    }
    if (left_out.length == 0)
        return parse(object, error);
    g_autoptr(GString) text = g_string_new_len(object.start, left_out.start - object.start);
    g_string_append(text, "null");
    g_string_append_len(text, ls_span_end(left_out), ls_span_end(object) - ls_span_end(left_out));
    return parse((LsSpan){ text->str, text->len }, error);
}

json_t *ls_slice_record(LsSource *source, LsSpan object, LsSpan left_out)
{
    g_autoptr(GError) error = NULL;
    json_t *record = ls_slice_parse(object, left_out, &error);
    if (!record)
        ls_source_refuse(source,
                         g_utf8_validate_len(object.start, object.length, NULL) ? error->message
                                                                                : LS_IMPORT_NOT_UTF8,
                         object.start);
    return record;
}

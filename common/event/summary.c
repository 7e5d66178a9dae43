#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/text.h"

#include <string.h>

#define MAX_BYTES 160

/* What a stranger's payload most likely calls its thing, the likeliest first. */
static const char *const headline_keys[] = { "title", "name", "message", "subject", "summary", "text", NULL };

static bool is_id(const char *key)
{
    return g_str_equal(key, "id") || g_str_has_suffix(key, "_id");
}

static bool says_nothing(const json_t *value)
{
    return json_is_null(value) || (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_object(value) && json_object_size(value) == 0);
}

static void append_fields(GString *line, json_t *object, const char *separator);

static void append_value(GString *line, json_t *value)
{
    if (json_is_string(value)) {
        const char *text = json_string_value(value) + strspn(json_string_value(value), " \r\n");
        g_string_append_len(line, text, (gssize)strcspn(text, "\r\n"));
    } else if (json_is_boolean(value)) {
        g_string_append(line, json_is_true(value) ? "yes" : "no");
    } else if (json_is_integer(value)) {
        g_string_append_printf(line, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(line, g_ascii_formatd(number, sizeof number, "%.15g", json_real_value(value)));
    } else if (json_is_object(value)) {
        append_fields(g_string_append_c(line, '('), value, ", ");
        g_string_append_c(line, ')');
    }
    for (size_t i = 0; i < json_array_size(value) && line->len <= MAX_BYTES; i++)
        append_value(g_string_append(line, i > 0 ? ", " : ""), json_array_get(value, i));
}

static void append_fields(GString *line, json_t *object, const char *separator)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (line->len > MAX_BYTES || is_id(key) || says_nothing(value))
            continue;
        g_autofree char *label = g_strdelimit(g_strdup(key), "_", ' ');
        bool is_first = line->len == 0 || line->str[line->len - 1] == '(';
        g_string_append_printf(line, "%s%s: ", is_first ? "" : separator, label);
        append_value(line, value);
    }
}

/* Such as "Mend the gutter · branch: main · files: 3". */
static char *describe_payload(const LsEvent *event)
{
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    GString *line = g_string_new(NULL);
    for (const char *const *key = headline_keys; *key && line->len == 0; key++) {
        if (!ls_json_text(payload, *key))
            continue;
        append_value(line, json_object_get(payload, *key));
        json_object_del(payload, *key);
    }
    append_fields(line, payload, " · ");
    return g_string_free(line, FALSE);
}

char *ls_event_describe_as(const LsEvent *event, const char *words)
{
    g_autofree char *own = ls_is_empty(event->extra_json) ? NULL : describe_payload(event);
    return g_strdup(ls_text_or(own, words));
}

char *ls_event_summary(const LsEvent *event)
{
    g_autofree char *whole = event->type->describe ? event->type->describe(event) : describe_payload(event);
    size_t length = ls_text_fit(whole, MAX_BYTES);
    return g_strdup_printf("%.*s%s", (int)length, whole, whole[length] ? "…" : "");
}

const char *ls_event_failure(const LsEvent *event)
{
    return event->type->failure ? event->type->failure(event) : NULL;
}

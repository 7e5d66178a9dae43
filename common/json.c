#include "common/json.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"

#include <math.h>
#include <string.h>

/* Returns false if @value is nested too deeply. */
static bool replace_nuls(json_t *value, int depth)
{
    if (json_is_string(value) && strlen(json_string_value(value)) != json_string_length(value)) {
        g_autofree char *repaired =
            g_utf8_make_valid(json_string_value(value), (gssize)json_string_length(value));
        json_string_set_nocheck(value, repaired);
    }
    if (!json_is_array(value) && !json_is_object(value))
        return true;
    if (depth == LS_JSON_MAX_DEPTH)
        return false;

    for (size_t i = 0; i < json_array_size(value); i++)
        if (!replace_nuls(json_array_get(value, i), depth + 1))
            return false;
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        if (!replace_nuls(json_object_iter_value(member), depth + 1))
            return false;
    return true;
}

bool ls_json_check_size(const char *text, size_t length, GError **error)
{
    size_t values = 0;
    bool quoted = false;
    for (size_t i = 0; length > LS_JSON_MAX_VALUES && i < length && values <= LS_JSON_MAX_VALUES; i++) {
        if (text[i] == '\\')
            i++;
        else if (text[i] == '"')
            quoted = !quoted;
        else if (!quoted)
            values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    return values <= LS_JSON_MAX_VALUES ||
           ls_fail(error, LS_ERROR_TOO_LARGE, "JSON holds more than %d values", LS_JSON_MAX_VALUES);
}

json_t *ls_json_parse(const char *text, size_t length, size_t *used, GError **error)
{
    if (!used && !ls_json_check_size(text, length, error))
        return NULL;
    size_t skipped = length >= strlen(LS_BOM) && g_str_has_prefix(text, LS_BOM) ? strlen(LS_BOM) : 0;
    text += skipped;
    length -= skipped;
    json_error_t problem;
    g_autoptr(json_t) value =
        json_loadb(text, length, JSON_ALLOW_NUL | (used ? JSON_DISABLE_EOF_CHECK : 0), &problem);
    if (!value) {
        g_autofree char *cause = g_utf8_make_valid(problem.text, -1);
        ls_fail(error, LS_ERROR_INVALID, "not valid JSON at line %d, column %d: %s", problem.line,
                problem.column, cause);
        return NULL;
    }
    if (!replace_nuls(value, 0)) {
        ls_fail(error, LS_ERROR_INVALID, "JSON is nested more than %d deep", LS_JSON_MAX_DEPTH);
        return NULL;
    }
    if (used)
        *used = skipped + (size_t)problem.position;
    return g_steal_pointer(&value);
}

/* The UTF-16 code unit that @text begins with an escape for, or -1. */
static int escaped_unit(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    int unit = 0;
    for (const char *digit = text + 2; digit < text + 6; digit++) {
        if (!g_ascii_isxdigit(*digit))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(*digit);
    }
    return unit;
}

/* This and the next copy the token at @text, and return its end. */
static const char *copy_string(GString *out, const char *text)
{
    g_string_append_c(out, *text++);
    while (*text && *text != '"') {
        int unit = escaped_unit(text);
        bool paired = (unit & ~0x3ff) == 0xd800 && (escaped_unit(text + 6) & ~0x3ff) == 0xdc00;
        size_t length = paired ? 12 : unit >= 0 ? 6 : text[0] == '\\' && text[1] ? 2 : 1;
        if (unit == 0 || ((unit & ~0x7ff) == 0xd800 && !paired))
            g_string_append(out, "\\ufffd");
        else
            g_string_append_len(out, text, (gssize)length);
        text += length;
    }
    if (*text)
        g_string_append_c(out, *text++);
    return text;
}

static const char *copy_word(GString *out, const char *text)
{
    size_t start = out->len;
    size_t length = strcspn(text, ",:[]{}\" \t\r\n");
    const char *word = g_string_append_len(out, text, (gssize)length)->str + start;
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    bool fits = strpbrk(word, ".eE") ? isfinite(number)
                                     : g_ascii_string_to_signed(word, 10, G_MININT64, G_MAXINT64, NULL, NULL);
    if (!*end && !fits)
        g_string_append(g_string_truncate(out, start), "null");
    return text + length;
}

json_t *ls_json_parse_answer(const char *text, size_t *used)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    const char *at = g_str_has_prefix(text, LS_BOM) ? text + strlen(LS_BOM) : text;
    for (size_t depth = 0; *at;) {
        char next = *at;
        if (next == '"')
            at = copy_string(plain, at);
        else if (!strchr(",:[]{} \t\r\n", next))
            at = copy_word(plain, at);
        else
            g_string_append_c(plain, *at++);
        depth += next == '[' || next == '{';
        if ((next == ']' || next == '}') && --depth == 0 && used)
            break;
    }
    if (used)
        *used = (size_t)(at - text);
    return json_loadb(plain->str, plain->len, 0, NULL);
}

static int append_chunk(const char *chunk, size_t length, void *out)
{
    g_string_append_len(out, chunk, (gssize)length);
    return 0;
}

/* True if jansson's 17 digits are needed somewhere. Otherwise 15 are exact, and 21.3 stays 21.3. */
static bool needs_all_digits(json_t *value)
{
    if (json_is_real(value)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.15g", json_real_value(value));
        return g_ascii_strtod(digits, NULL) != json_real_value(value);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (needs_all_digits(json_array_get(value, i)))
            return true;
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        if (needs_all_digits(json_object_iter_value(member)))
            return true;
    return false;
}

void ls_json_append(GString *out, const json_t *value)
{
    size_t digits = needs_all_digits((json_t *)value) ? 17 : 15;
    json_dump_callback(value, append_chunk, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
}

void ls_json_append_text(GString *out, const char *text)
{
    size_t plain = 0;
    while ((guchar)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain]) {
        g_autoptr(json_t) value = json_string_nocheck(text);
        ls_json_append(out, value);
        return;
    }
    g_string_append_c(out, '"');
    g_string_append_len(out, text, (gssize)plain);
    g_string_append_c(out, '"');
}

void ls_json_append_count(GString *out, guint64 count)
{
    if (count >= 10)
        ls_json_append_count(out, count / 10);
    g_string_append_c(out, (char)('0' + count % 10));
}

char *ls_json_dump(const json_t *value)
{
    GString *text = g_string_new(NULL);
    ls_json_append(text, value);
    return g_string_free(text, FALSE);
}

const char *ls_json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

gint64 ls_json_int(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool ls_json_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

double ls_json_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

gint64 ls_json_time(const json_t *object, const char *key)
{
    const char *text = ls_json_text(object, key);
    gint64 time;
    return text && ls_time_parse(text, &time, NULL) ? time : LS_TIME_NONE;
}

json_t *ls_json_find(const json_t *array, const char *key, const char *text)
{
    for (size_t i = 0; text && i < json_array_size(array); i++)
        if (g_strcmp0(ls_json_text(json_array_get(array, i), key), text) == 0)
            return json_array_get(array, i);
    return NULL;
}

json_t *ls_json_from_text(const char *text)
{
    return text ? json_string_nocheck(text) : json_null();
}

json_t *ls_json_from_time(gint64 time)
{
    return time == LS_TIME_NONE ? json_null() : json_string_nocheck(ls_time_format(time).text);
}

json_t *ls_json_from_strings(const char *const *strings, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, ls_json_from_text(strings[i]));
    return array;
}

json_t *ls_json_from_strv(char **strings)
{
    return ls_json_from_strings((const char *const *)strings, strings ? g_strv_length(strings) : 0);
}

#include "services/ingest/mcp/arguments.h"

#include "common/error.h"
#include "common/text.h"

#include <math.h>

static bool are_strings(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_string(json_array_get(value, i)))
            return false;
    return json_is_array(value);
}

static bool check_integer(const char *name, const json_t *value, const json_t *schema, GError **error)
{
    int least = (int)ls_json_int(schema, "minimum"), most = (int)ls_json_int(schema, "maximum");
    double number = json_number_value(value);
    return (json_is_number(value) && number == floor(number) && number >= least && number <= most) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: must be a whole number from %d to %d", name, least, most);
}

static bool check_string(const char *name, const json_t *value, const json_t *schema, GError **error)
{
    if (!json_is_string(value))
        return ls_fail(error, LS_ERROR_INVALID, "%s: must be a string", name);
    int most = (int)ls_json_int(schema, "maxLength");
    return most == 0 || g_utf8_strlen(json_string_value(value), -1) <= most ||
           ls_fail(error, LS_ERROR_TOO_LARGE, "%s: longer than %d characters", name, most);
}

static bool check_choice(const char *name, const json_t *value, const json_t *choices, GError **error)
{
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (json_equal(value, json_array_get(choices, i)))
            return true;
    g_autofree char *list = ls_json_dump(choices);
    return ls_fail(error, LS_ERROR_INVALID, "%s: must be one of %s", name, list);
}

static bool check_value(const char *name, const json_t *value, const json_t *schema, GError **error)
{
    const char *type = ls_json_text(schema, "type");
    if (json_object_get(schema, "enum"))
        return check_choice(name, value, json_object_get(schema, "enum"), error);
    if (g_str_equal(type, "integer"))
        return check_integer(name, value, schema, error);
    if (g_str_equal(type, "array"))
        return are_strings(value) ||
               ls_fail(error, LS_ERROR_INVALID, "%s: must be an array of strings", name);
    if (g_str_equal(type, "boolean"))
        return json_is_boolean(value) || ls_fail(error, LS_ERROR_INVALID, "%s: must be true or false", name);
    return check_string(name, value, schema, error);
}

static bool refuse_unknown(const char *name, json_t *properties, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    const char *key;
    const json_t *property;
    json_object_foreach (properties, key, property)
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", key);
    return ls_fail(error, LS_ERROR_INVALID, "%s: no such argument; this tool takes %s", name, known->str);
}

bool ls_arguments_check(json_t *arguments, const json_t *schema, GError **error)
{
    json_t *properties = json_object_get(schema, "properties");
    const char *name;
    const json_t *value;
    void *next;
    json_object_foreach_safe (arguments, next, name, value) {
        const json_t *property = json_object_get(properties, name);
        if (!property)
            return refuse_unknown(name, properties, error);
        bool is_blank = json_is_string(value) && json_string_length(value) == 0;
        if (json_is_null(value) || (is_blank && json_object_get(property, "enum")))
            json_object_del(arguments, name);
        else if (!check_value(name, value, property, error))
            return false;
    }
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        name = json_string_value(json_array_get(required, i));
        if (ls_is_empty(ls_json_text(arguments, name)))
            return ls_fail(error, LS_ERROR_INVALID, "%s: missing", name);
    }
    return true;
}

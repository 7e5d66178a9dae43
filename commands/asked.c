#include "commands/asked.h"

#include "common/error.h"
#include "common/text.h"

const char *ls_asked_stray_key(const json_t *object, const char *const *keys)
{
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value)
        if (!g_strv_contains(keys, key))
            return key;
    return NULL;
}

bool ls_asked_check_keys(const json_t *asked, const char *const *keys, GError **error)
{
    const char *stray = ls_asked_stray_key(asked, keys);
    if (stray)
        return ls_fail(error, LS_ERROR_INVALID, "%s: not a key of this request", stray);
    const json_t *dry_run = json_object_get(asked, "dry_run");
    return !dry_run || json_is_boolean(dry_run) ||
           ls_fail(error, LS_ERROR_INVALID, "dry_run: must be true or false");
}

bool ls_asked_check_count(const json_t *expected, bool required, guint count, GError **error)
{
    if (expected ? !json_is_integer(expected) : required)
        return ls_fail(error, LS_ERROR_INVALID, "expect: must be the number of links that a dry_run gave");
    return !expected || json_integer_value(expected) == count ||
           ls_fail(error, LS_ERROR_CONFLICT, "expect: there are %u links now, so nothing was changed", count);
}

void ls_asked_tidy_name(json_t *asked, const char *key)
{
    const char *given = ls_json_text(asked, key);
    g_autofree char *name = given ? g_strstrip(ls_text_printable(given)) : NULL;
    if (name)
        json_object_set_new(asked, key, json_string(name));
}

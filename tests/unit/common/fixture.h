/* Events for tests, written as JSON with ' for ". */
#pragma once

#include "common/event-json.h"

#include <string.h>

static inline json_t *json_from(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    json_t *value = json_loads(quoted, 0, NULL);
    g_assert_nonnull(value);
    return value;
}

static inline LsEvent *event_from(const char *text, GError **error)
{
    g_autoptr(json_t) object = json_from(text);
    return ls_event_from_json(object, &(LsDraft){ .source = "test" }, error);
}

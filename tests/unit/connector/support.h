#pragma once

#include "common/json.h"

#include <string.h>

/* JSON written with ' for ". */
static inline json_t *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    json_t *value = ls_json_parse(quoted, strlen(quoted), NULL, &error);
    g_assert_no_error(error);
    return value;
}

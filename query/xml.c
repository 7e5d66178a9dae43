#include "query/xml.h"

#include <string.h>

void ls_xml_append(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

char *ls_xml_fit(const char *text)
{
    char *fit = g_strdup(text);
    char *to = fit;
    for (const char *at = text; *at; at++) {
        bool is_noncharacter = at[0] == '\xEF' && at[1] == '\xBF' && (at[2] == '\xBE' || at[2] == '\xBF');
        bool is_control = (guchar)*at < ' ' && !strchr("\t\n\r", *at);
        *to++ = (char)(is_noncharacter || is_control ? ' ' : *at);
        at += is_noncharacter ? 2 : 0;
    }
    *to = '\0';
    return fit;
}

void ls_xml_fit_json(json_t *value) // NOLINT(misc-no-recursion): our own records are a few levels deep
{
    if (json_is_string(value)) {
        g_autofree char *fit = ls_xml_fit(json_string_value(value));
        json_string_set_nocheck(value, fit);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        ls_xml_fit_json(json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member)
        ls_xml_fit_json(member);
}

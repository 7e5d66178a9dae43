/* What makes two URLs one link. docs/events.md states the rules; they must never change. */
#include "common/url.h"
#include "common/url/parts.h"

#include <string.h>

typedef struct {
    GString *bytes; /* "key,value", decoded: the order of parameters is the order of these */
    size_t key_length;
} Parameter;

static void clear_parameter(void *parameter)
{
    g_string_free(((Parameter *)parameter)->bytes, TRUE);
}

static int compare_parameters(const void *left, const void *right)
{
    const GString *a = ((const Parameter *)left)->bytes;
    const GString *b = ((const Parameter *)right)->bytes;
    int order = memcmp(a->str, b->str, MIN(a->len, b->len));
    return order != 0 ? order : (a->len > b->len) - (a->len < b->len);
}

bool ls_url_is_tracking(const char *key, size_t length)
{
    static const char *const names[] = { "fbclid",  "gclid",   "dclid",  "gbraid", "wbraid",
                                         "msclkid", "yclid",   "twclid", "igshid", "mc_cid",
                                         "mc_eid",  "mkt_tok", "_hsenc", "_hsmi" };
    if (length >= 4 && g_ascii_strncasecmp(key, "utm_", 4) == 0)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strlen(names[i]) == length && g_ascii_strncasecmp(key, names[i], length) == 0)
            return true;
    return false;
}

static Parameter decode_parameter(const char *start, const char *end)
{
    const char *equals = memchr(start, '=', (size_t)(end - start));
    Parameter parameter = { .bytes = g_string_new(NULL) };
    ls_url_append_unescaped(parameter.bytes, start, equals ? equals : end);
    parameter.key_length = parameter.bytes->len;
    g_string_append_c(parameter.bytes, ',');
    ls_url_append_unescaped(parameter.bytes, equals ? equals + 1 : end, end);
    return parameter;
}

static void append_as_form(GString *out, const Parameter *parameter)
{
    for (size_t i = 0; i < parameter->bytes->len; i++) {
        char c = parameter->bytes->str[i];
        if (i == parameter->key_length)
            g_string_append_c(out, '=');
        else if (g_ascii_isalnum(c) || c == '*' || c == '-' || c == '.' || c == '_')
            g_string_append_c(out, c);
        else if (c == ' ')
            g_string_append_c(out, '+');
        else
            ls_url_append_escape(out, (guchar)c);
    }
}

static void append_query(GString *out, char *query)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));
    g_array_set_clear_func(parameters, clear_parameter);
    g_strdelimit(query, "+", ' ');
    for (const char *at = query + strspn(query, "&"); *at; at += strspn(at, "&")) {
        const char *end = strchrnul(at, '&');
        Parameter parameter = decode_parameter(at, end);
        if (ls_url_is_tracking(parameter.bytes->str, parameter.key_length))
            clear_parameter(&parameter);
        else
            g_array_append_val(parameters, parameter);
        at = end;
    }
    g_array_sort(parameters, compare_parameters);
    for (guint i = 0; i < parameters->len; i++)
        append_as_form(g_string_append_c(out, i == 0 ? '?' : '&'), &g_array_index(parameters, Parameter, i));
}

static void append_path(GString *out, const GString *path)
{
    const char *end = path->str + path->len;
    while (end > path->str + 1 && end[-1] == '/')
        end--;
    for (const char *at = path->str; at < end;) {
        int byte = ls_url_escaped_byte(at, end);
        if (byte < 0)
            g_string_append_c(out, *at);
        else if (g_ascii_isalnum(byte) || byte == '-' || byte == '.' || byte == '_' || byte == '~')
            g_string_append_c(out, (char)byte);
        else
            ls_url_append_escape(out, (guchar)byte);
        at += byte < 0 ? 1 : 3;
    }
}

static void append_route(GString *out, char *fragment)
{
    char *directive = strstr(fragment, ":~:");
    if (directive)
        *directive = '\0';
    bool is_route = (fragment[0] == '!' || strchr(fragment, '/')) && fragment[strspn(fragment, "!/")] != '\0';
    if (is_route)
        g_string_append(g_string_append_c(out, '#'), fragment);
}

char *ls_url_normalize(const char *url, GError **error)
{
    g_auto(LsUrlParts) parts = { 0 };
    if (!ls_url_parse(url, &parts, error))
        return NULL;

    GString *norm = g_string_sized_new(127);
    g_string_append(g_string_append(g_string_append(norm, parts.scheme), "://"), parts.authority->str);
    append_path(norm, parts.path);
    if (parts.query)
        append_query(norm, parts.query->str);
    if (parts.fragment)
        append_route(norm, parts.fragment->str);
    return g_string_free(norm, FALSE);
}

char *ls_url_host(const char *url)
{
    const char *scheme_end = strstr(url, "://");
    const char *authority = scheme_end ? scheme_end + strlen("://") : "";
    const char *credentials_end = memrchr(authority, '@', strcspn(authority, "/\\?#"));
    const char *host = credentials_end ? credentials_end + 1 : authority;
    return g_strndup(host, *host == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":/\\?#"));
}

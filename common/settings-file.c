#include "common/settings-file.h"

#include "common/config.h"
#include "common/error.h"
#include "common/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Takes the quotes or the trailing comment off @value, in place. NULL if a quote is out of place. */
static char *unquote(char *value)
{
    char *start = value + strspn(value, " \t");
    if (*start == '"' || *start == '\'') {
        char *end = strchr(start + 1, *start);
        const char *rest = end ? g_strchug(end + 1) : NULL;
        if (!rest || (*rest && *rest != '#'))
            return NULL;
        *end = '\0';
        return start + 1;
    }
    for (char *hash = strchr(value, '#'); hash; hash = strchr(hash + 1, '#'))
        if (hash > value && g_ascii_isspace(hash[-1]))
            *hash = '\0';
    return g_strstrip(value);
}

static bool parse_line(char *line, char ***variables, GError **error)
{
    g_strstrip(line);
    if (!*line || *line == '#')
        return true;
    if (g_str_has_prefix(line, "export") && g_ascii_isspace(line[strlen("export")]))
        line += strlen("export");
    char *equals = strchr(line, '=');
    if (!equals)
        return ls_fail(error, LS_ERROR_INVALID, "expected NAME=value");
    *equals = '\0';
    const char *name = g_strstrip(line);
    if (!*name || strpbrk(name, " \t:"))
        return ls_fail(error, LS_ERROR_INVALID, "expected NAME=value");
    if (!ls_setting_find(name, error))
        return false;
    const char *value = unquote(equals + 1);
    if (!value)
        return ls_fail(error, LS_ERROR_INVALID, "the quotes around the value of %s do not match", name);
    *variables = g_environ_setenv(*variables, name, value, true);
    return true;
}

bool ls_settings_file_read(const char *path, char ***variables, GError **error)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!g_file_get_contents(path, &text, &length, error))
        return false;
    if (!g_utf8_validate_len(text, length, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "%s is not UTF-8 text; save it as UTF-8", path);

    g_auto(GStrv) lines = g_regex_split_simple(
        "\r\n|\r|\n", g_str_has_prefix(text, LS_BOM) ? text + strlen(LS_BOM) : text, 0, 0);
    for (int i = 0; lines[i]; i++) {
        if (!parse_line(lines[i], variables, error)) {
            g_prefix_error(error, "%s, line %d: ", path, i + 1);
            return false;
        }
    }
    return true;
}

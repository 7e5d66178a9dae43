#include "extract/formats/formats.h"

#include "extract/charset.h"
#include "extract/extract.h"
#include "extract/text.h"

#include <string.h>

enum {
    LONGEST_TITLE = 160
};

static void append_element(GString *markup, const char *tag, const char *text, const char *line_break)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(markup, "<%s>", tag);
    for (char *rest = escaped; rest;) {
        g_string_append(markup, strsep(&rest, "\n"));
        g_string_append(markup, rest ? line_break : "");
    }
    g_string_append_printf(markup, "</%s>", tag);
}

/* Ends the run of lines at *@text in place, and moves past the blank line after it. */
static char *take_paragraph(char **text)
{
    char *start = *text, *end = start;
    for (end = strchrnul(end, '\n'); *end; end = strchrnul(end + 1, '\n'))
        if (end[1 + strspn(end + 1, " \t\r")] == '\n')
            break;
    *text = *end ? strchr(end + 1, '\n') + 1 : end;
    *end = '\0';
    return start + strspn(start, "\r\n");
}

static void append_first_line_as_title(GString *markup, const char *text)
{
    text += strspn(text, " \t\r\n\f");
    size_t length = strcspn(text, "\n");
    g_autofree char *line = length <= LONGEST_TITLE ? g_strndup(text, length) : NULL;
    if (line)
        append_element(markup, "title", line, "");
}

void ls_plain_append(GString *markup, char *text)
{
    append_first_line_as_title(markup, text);
    while (*text) {
        const char *paragraph = take_paragraph(&text);
        if (g_ascii_isspace(*paragraph) || strstr(paragraph, "\n ") || strstr(paragraph, "\n\t"))
            append_element(markup, "pre", paragraph, "\n");
        else
            append_element(markup, "p", paragraph, "<br>");
    }
}

char *ls_plain_decode(const LsDocument *document, bool *truncated)
{
    g_autoptr(GBytes) decoded = ls_charset_decode(document, false);
    size_t size = g_bytes_get_size(decoded);
    *truncated = size > LS_EXTRACT_MAX_OUTPUT;
    return g_utf8_make_valid(size ? g_bytes_get_data(decoded, NULL) : "",
                             (gssize)MIN(size, LS_EXTRACT_MAX_OUTPUT));
}

LsConverted ls_convert_plain(const LsDocument *document, GError **error)
{
    LsConverted converted = { g_string_new(NULL) };
    g_autofree char *text = ls_plain_decode(document, &converted.truncated);
    ls_plain_append(converted.markup, text);
    return converted;
}

#include "extract/formats/formats.h"

#include "extract/extract.h"
#include "extract/formats/markdown-cost.h"

#include <md4c-html.h>
#include <string.h>

enum {
    MAX_MARKUP = 8 * LS_EXTRACT_MAX_OUTPUT,
};

static const char *unquote(char *value)
{
    size_t length = strlen(g_strstrip(value));
    if (length < 2 || !strchr("\"'", *value) || value[length - 1] != *value)
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

/* A "---" with prose under it is a rule. Comments may come before the first key. */
static bool starts_with_front_matter(const char *text)
{
    return g_regex_match_simple("\\A---\\r?\\n\\s*+(?:#[^\\n]*+\\n)*+[\\w-]++:\\s", text, G_REGEX_RAW, 0);
}

/* Turns the "key: value" lines between two "---" at the top into <meta>s, and returns what follows. */
static char *take_front_matter(GString *markup, char *text)
{
    char *end = starts_with_front_matter(text) ? strstr(text, "\n---") : NULL;
    if (!end)
        return text;
    *end = '\0';
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, ":");
        if (!line)
            continue;
        g_autofree char *meta =
            g_markup_printf_escaped("<meta name=\"%s\" content=\"%s\">", key, unquote(line));
        g_string_append(markup, meta);
    }
    return end + strlen("\n---");
}

static void append_output(const MD_CHAR *text, MD_SIZE size, void *data)
{
    LsConverted *converted = data;
    converted->truncated |= converted->markup->len > MAX_MARKUP;
    if (converted->markup->len <= MAX_MARKUP)
        g_string_append_len(converted->markup, text, size);
}

LsConverted ls_convert_markdown(const LsDocument *document, GError **error)
{
    LsConverted converted = { g_string_new(NULL) };
    g_autofree char *text = ls_plain_decode(document, &converted.truncated);
    char *body = take_front_matter(converted.markup, text);
    if (!ls_markdown_is_affordable(body))
        ls_plain_append(converted.markup, body);
    else if (md_html(body, strlen(body), append_output, &converted, MD_DIALECT_GITHUB, 0) != 0)
        converted.truncated = true;
    return converted;
}

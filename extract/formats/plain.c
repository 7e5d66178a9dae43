/* Plain text and Markdown. */
#include "extract/formats/formats.h"

#include "extract/charset.h"
#include "extract/extract.h"
#include "extract/text.h"

#include <md4c-html.h>
#include <string.h>

enum {
    LONGEST_TITLE = 160,
    MAX_LINK_BYTES = 4 * LS_EXTRACT_MAX_OUTPUT,
    MAX_MARKUP = 8 * LS_EXTRACT_MAX_OUTPUT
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

void ls_append_paragraphs(GString *markup, char *text, bool reflow)
{
    while (*text) {
        const char *paragraph = take_paragraph(&text);
        if (reflow)
            append_element(markup, "p", paragraph, " ");
        else if (g_ascii_isspace(*paragraph) || strstr(paragraph, "\n ") || strstr(paragraph, "\n\t"))
            append_element(markup, "pre", paragraph, "\n");
        else
            append_element(markup, "p", paragraph, "<br>");
    }
}

static char *read_text(const LsDocument *document, bool *truncated)
{
    g_autoptr(GBytes) decoded = ls_charset_decode(document, false);
    size_t size = g_bytes_get_size(decoded);
    *truncated = size > LS_EXTRACT_MAX_OUTPUT;
    return g_utf8_make_valid(size ? g_bytes_get_data(decoded, NULL) : "",
                             (gssize)MIN(size, LS_EXTRACT_MAX_OUTPUT));
}

void ls_append_first_line_as_title(GString *markup, const char *text)
{
    text += strspn(text, " \t\r\n\f");
    size_t length = strcspn(text, "\n");
    g_autofree char *line = length <= LONGEST_TITLE ? g_strndup(text, length) : NULL;
    if (line)
        append_element(markup, "title", line, "");
}

LsConverted ls_convert_plain(const LsDocument *document, GError **error)
{
    LsConverted converted = { g_string_new(NULL) };
    g_autofree char *text = read_text(document, &converted.truncated);
    ls_append_first_line_as_title(converted.markup, text);
    ls_append_paragraphs(converted.markup, text, false);
    return converted;
}

/* Turns the "key: value" lines between two "---" at the top into <meta>s, and returns what follows. */
static char *take_front_matter(GString *markup, char *text)
{
    char *end =
        g_str_has_prefix(text, "---\n") || g_str_has_prefix(text, "---\r\n") ? strstr(text, "\n---") : NULL;
    if (!end)
        return text;
    *end = '\0';
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, ":");
        if (!line)
            continue;
        size_t length = strlen(g_strstrip(line));
        if (length > 1 && (*line == '"' || *line == '\'') && line[length - 1] == *line)
            line++ [length - 1] = '\0';
        g_autofree char *meta = g_markup_printf_escaped("<meta name=\"%s\" content=\"%s\">", key, line);
        g_string_append(markup, meta);
    }
    return end + strlen("\n---");
}

/* Charges a link to the budget of bytes at @data, and stops the parser when that is spent. */
static int charge_span(MD_SPANTYPE type, void *detail, void *data)
{
    const MD_SPAN_A_DETAIL *link = detail;
    const MD_SPAN_IMG_DETAIL *image = detail;
    gint64 *budget = data;
    if (type == MD_SPAN_A)
        *budget -= link->href.size + link->title.size;
    else if (type == MD_SPAN_IMG)
        *budget -= image->src.size + image->title.size;
    return *budget < 0 ? -1 : 0;
}

static int pass_span(MD_SPANTYPE type, void *detail, void *data)
{
    return 0;
}

static int pass_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    return 0;
}

static int pass_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
    return 0;
}

/* Each use of a reference link repeats its address and title, so the work can grow with the square of the
 * input. md_html() cannot be stopped once it has begun, but the bare parser can. */
static bool has_affordable_links(const char *markdown)
{
    static const MD_PARSER parser = {
        .flags = MD_DIALECT_GITHUB,
        .enter_block = pass_block,
        .leave_block = pass_block,
        .enter_span = charge_span,
        .leave_span = pass_span,
        .text = pass_text,
    };
    gint64 budget = MAX_LINK_BYTES;
    return md_parse(markdown, strlen(markdown), &parser, &budget) == 0;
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
    g_autofree char *text = read_text(document, &converted.truncated);
    char *body = take_front_matter(converted.markup, text);
    if (!has_affordable_links(body)) {
        ls_append_first_line_as_title(converted.markup, body);
        ls_append_paragraphs(converted.markup, body, false);
    } else if (md_html(body, strlen(body), append_output, &converted, MD_DIALECT_GITHUB, 0) != 0) {
        converted.truncated = true;
    }
    return converted;
}

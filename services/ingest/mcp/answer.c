#include "services/ingest/mcp/answer.h"

#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/public-title.h"

#include <string.h>

/* Pages end between lines, so no line may be longer than a page. */
#define LINE_BYTES 4000
#define TAG_BYTES 200
#define QUOTED_LINE '>'

/* Unicode's tag characters spell ASCII that a model reads and a person cannot see. */
static bool is_hidden(gunichar c)
{
    return c >= 0xE0000 && c <= 0xE007F;
}

static char *printable(const char *start, const char *end)
{
    g_autofree char *part = g_strndup(start, (size_t)(end - start));
    return ls_text_printable(part);
}

/* Where to cut @text so that it fits: after a space, if there is one near the end. */
static size_t cut_at(const char *text, size_t limit)
{
    size_t length = ls_text_fit(text, limit);
    const char *space = text[length] ? memrchr(text, ' ', length) : NULL;
    return space && (size_t)(space - text) > length - length / 4 ? (size_t)(space + 1 - text) : length;
}

static bool ends_in(const GString *out, const char *set)
{
    return out->len > 0 && strchr(set, out->str[out->len - 1]);
}

static void trim_end(GString *out)
{
    while (ends_in(out, " \t"))
        g_string_truncate(out, out->len - 1);
}

void ls_answer_quote(GString *out, const char *text, size_t limit)
{
    text = ls_text_or(text, "");
    const char *end = text + cut_at(text, limit);
    g_autofree char *line = printable(text, end);
    g_string_append_c(out, '"');
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == ' ' ? !ends_in(out, " \"") : !is_hidden(c))
            g_string_append_unichar(out, c == '"' ? '\'' : c);
    }
    trim_end(out);
    /* A backslash would seem to escape the closing quote. */
    g_string_append(out, *end ? "…\"" : ends_in(out, "\\") ? " \"" : "\"");
}

void ls_answer_field(GString *out, const char *before, const char *text, size_t limit)
{
    if (!ls_is_empty(text))
        ls_answer_quote(g_string_append(out, before), text, limit);
}

void ls_answer_title(GString *out, const char *title, size_t limit)
{
    g_autofree char *shown = ls_title_for_public(title);
    ls_answer_field(out, " ", shown, limit);
}

static void append_quoted_line(GString *out, const char *start, const char *end)
{
    g_string_append_c(g_string_append_c(out, QUOTED_LINE), ' ');
    g_autofree char *line = printable(start, end);
    for (const char *at = line; *at; at = g_utf8_next_char(at), start = g_utf8_next_char(start)) {
        gunichar c = g_utf8_get_char(at);
        if (!is_hidden(c))
            g_string_append_unichar(out, *start == '\t' ? '\t' : c);
    }
    trim_end(out);
    g_string_append_c(out, '\n');
}

void ls_answer_block(GString *out, const char *heading, const char *text)
{
    if (ls_is_blank(text))
        return;
    g_string_append_printf(out, "\n%s\n", heading);
    while (*text) {
        const char *end = memchr(text, '\n', strnlen(text, LINE_BYTES));
        end = end ? end : text + cut_at(text, LINE_BYTES);
        append_quoted_line(out, text, end);
        text = end + (*end == '\n');
    }
}

void ls_answer_tag(GString *out, const char *name)
{
    bool is_word = strlen(name) <= TAG_BYTES;
    for (const char *at = name; is_word && *at; at = g_utf8_next_char(at))
        is_word = g_unichar_isalnum(g_utf8_get_char(at)) || strchr("-/", *at);
    g_string_append_c(out, '#');
    if (is_word)
        g_string_append(out, name);
    else
        ls_answer_quote(out, name, TAG_BYTES);
}

void ls_answer_tags(GString *out, const json_t *tags, size_t limit)
{
    size_t start = out->len;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        size_t before = out->len;
        ls_answer_tag(g_string_append_c(out, ' '), json_string_value(json_array_get(tags, i)));
        if (out->len - start > limit) {
            g_string_append(g_string_truncate(out, before), " #…");
            return;
        }
    }
}

/* Half an address would be taken for the whole. */
void ls_answer_url(GString *out, const char *url, size_t limit)
{
    g_autofree char *shown = ls_url_for_public(url);
    if (shown && strlen(shown) <= limit) {
        ls_answer_quote(out, shown, limit);
        return;
    }
    g_autofree char *url_norm = ls_url_normalize(url, NULL);
    g_autofree char *site = ls_url_host(ls_text_or(url_norm, ""));
    ls_answer_quote(g_string_append(out, "at "), site, limit);
}

void ls_answer_time(GString *out, const char *time, GTimeZone *zone, const char *format)
{
    g_autoptr(GDateTime) given = time ? g_date_time_new_from_iso8601(time, NULL) : NULL;
    g_autoptr(GDateTime) local = given ? g_date_time_to_timezone(given, zone) : NULL;
    g_autofree char *text = local ? g_date_time_format(local, format) : NULL;
    g_string_append(out, ls_text_or(text, "?"));
}

static const char *end_of_page(const char *start)
{
    size_t length = strnlen(start, LS_ANSWER_PAGE_BYTES);
    const char *last = start[length] ? memrchr(start, '\n', length) : NULL;
    return last ? last + 1 : start + strlen(start);
}

bool ls_answer_keep_page(GString *out, gint64 number, GError **error)
{
    g_autofree char *page = NULL;
    int pages = 0;
    for (const char *start = out->str, *end; *start; start = end) {
        end = end_of_page(start);
        if (++pages == number)
            page = g_strndup(start, (size_t)(end - start));
    }
    if (!page)
        return ls_fail(error, LS_ERROR_INVALID, "page: the last one is %d", pages);
    g_string_assign(out, page);
    if (number < pages)
        g_string_append_printf(out, "\nPage %d of %d. For more, ask again with page %d.", (int)number, pages,
                               (int)number + 1);
    else if (pages > 1)
        g_string_append_printf(out, "\nPage %d of %d, the last.", pages, pages);
    return true;
}

bool ls_answer_has_words(const char *text, const char *words)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *sought = g_utf8_casefold(words, -1);
    for (char *rest = sought; rest;)
        if (!strstr(folded, strsep(&rest, " ")))
            return false;
    return true;
}

void ls_answer_keep_passages(GString *out, const char *words)
{
    g_autofree char *whole = g_strdup(out->str);
    g_string_truncate(out, 0);
    int number = 0;
    for (const char *start = whole, *end; *start; start = end) {
        end = end_of_page(start);
        number++;
        g_autofree char *page = g_strndup(start, (size_t)(end - start));
        size_t before = out->len;
        for (char *rest = page, *line; (line = strsep(&rest, "\n"));) {
            if (*line != QUOTED_LINE || !ls_answer_has_words(line + 1, words))
                continue;
            if (out->len == before)
                g_string_append_printf(out, "On page %d of the whole:\n", number);
            g_string_append_printf(out, "%s\n\n", line);
        }
    }
    if (out->len == 0)
        g_string_printf(out, "No paragraph has all of those words. Try fewer, or read the whole (%d page%s).",
                        number, number == 1 ? "" : "s");
}

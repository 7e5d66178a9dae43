#include "query/note.h"

#include "extract/formats/markdown-cost.h"
#include "subjects/link/saves.h"

#include <md4c-html.h>
#include <string.h>

/* Within a [[wikilink]], each mark that Markdown would act on is swapped for a stand-in, which the output
 * gets back. Unicode sets these aside for such use within a program. */
static const char marks[] = "*_~[]";
#define FIRST_STAND_IN 0xFDD0

static char *shield_wikilinks(const char *text)
{
    GString *shielded = g_string_sized_new(strlen(text));
    for (const char *start; (start = strstr(text, "[["));) {
        const char *end = start + 2 + strcspn(start + 2, "[]\r\n");
        if (!g_str_has_prefix(end, "]]"))
            start = end = start + 1;
        else
            end += 2;
        g_string_append_len(shielded, text, start - text);
        for (text = start; text < end; text++) {
            const char *mark = strchr(marks, *text);
            if (mark)
                g_string_append_unichar(shielded, FIRST_STAND_IN + (gunichar)(mark - marks));
            else
                g_string_append_c(shielded, *text);
        }
    }
    return g_string_free(g_string_append(shielded, text), FALSE);
}

static char *unshield(const char *html)
{
    GString *out = g_string_sized_new(strlen(html));
    for (const char *at = html; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(out,
                                c - FIRST_STAND_IN < strlen(marks) ? (gunichar)marks[c - FIRST_STAND_IN] : c);
    }
    return g_string_free(out, FALSE);
}

static void append_output(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

static bool begins_with(const char *text, const char *start)
{
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

/* md4c writes any scheme, and the address first: `<a href="…"`. */
static void append_with_address(GString *out, const char *tag, size_t length)
{
    const char *address = strchr(tag, '"') + 1;
    if (begins_with(address, "https://") || begins_with(address, "http://") ||
        (tag[1] == 'a' && begins_with(address, "mailto:"))) {
        g_string_append_len(out, tag, (gssize)length);
        return;
    }
    const char *rest = strchr(address, '"') + 1;
    g_string_append_len(out, tag, (gssize)strcspn(tag, " "));
    g_string_append_len(out, rest, tag + length - rest);
}

static void append_tag(GString *out, const char *tag, size_t length)
{
    if (begins_with(tag, "<a ") || begins_with(tag, "<img "))
        append_with_address(out, tag, length);
    else if (begins_with(tag, "<input "))
        g_string_append(out, g_strstr_len(tag, (gssize)length, " checked") ? "☑ " : "☐ ");
    else
        g_string_append_len(out, tag, (gssize)length);
}

static bool is_inline(const char *tag)
{
    static const char *const names[] = { "a", "code", "del", "em", "img", "strong", NULL };
    const char *start = tag + 1 + (tag[1] == '/');
    g_autofree char *name = g_strndup(start, strcspn(start, " >"));
    return g_strv_contains(names, name);
}

/* Whether the line feed @at has text or inline markup on both sides. */
static bool is_within_block(const char *html, const char *at)
{
    return at > html && at[1] && (at[1] != '<' || is_inline(at + 1)) &&
           (at[-1] != '>' || is_inline(memrchr(html, '<', (size_t)(at - html))));
}

/* Typed text has been escaped, so every bracket is md4c's own. People who press Enter mean a new line. */
static char *finish(const char *html)
{
    GString *out = g_string_sized_new(strlen(html));
    bool in_code = false;
    for (const char *at = html; *at;) {
        size_t length = *at == '<' ? strcspn(at, ">") + 1 : *at == '\n' ? 1 : strcspn(at, "<\n");
        in_code = begins_with(at, "<pre") || (in_code && !begins_with(at, "</pre"));
        if (*at == '<')
            append_tag(out, at, length);
        else if (*at == '\n' && !in_code && is_within_block(html, at))
            g_string_append(out, "<br>\n");
        else
            g_string_append_len(out, at, (gssize)length);
        at += length;
    }
    return g_string_free(out, FALSE);
}

static const char *without_title(const char *text, const char *title)
{
    const char *start = text + strspn(text, "\r\n");
    if (!title || !g_str_has_prefix(start, "# "))
        return text;
    const char *rest;
    g_autofree char *heading = ls_note_heading(start, &rest);
    return g_str_equal(heading, title) ? rest : text;
}

char *ls_note_html(const char *text, const char *title)
{
    const char *typed = without_title(text, title);
    g_autofree char *body = shield_wikilinks(typed);
    g_autoptr(GString) html = g_string_new(NULL);
    if (!ls_markdown_is_affordable(body) ||
        md_html(body, (MD_SIZE)strlen(body), append_output, html, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0) != 0)
        return g_markup_printf_escaped("<pre>%s</pre>", typed);
    g_autofree char *valid = g_utf8_make_valid(html->str, (gssize)html->len);
    g_autofree char *whole = unshield(valid);
    return finish(whole);
}

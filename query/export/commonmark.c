#include "query/export/commonmark.h"

#include "common/text.h"
#include "extract/html/entities.h"
#include "extract/html/formula.h"

#include <string.h>

#define MAX_NESTING 32
#define UNORDERED (-1)
/* An item's number has at most nine digits. */
#define MAX_START 100000000

typedef struct {
    size_t indent_before;
    int number; /* of the next item in an ordered list, or UNORDERED */
} Level;

typedef struct {
    GString *out;
    GString *indent; /* what starts each line within the open quotations and items */
    Level levels[MAX_NESTING];
    guint depth;
    int breaks; /* owed before the next text: one ends the line, two leave a blank one */
    bool fresh; /* nothing but markers is on this line */
    bool in_code, in_cell;
    GString *block; /* the text of the open <pre> */
    guint rows, cells;
    char *href;
    bool drops_links;
    LsPlacePicture place; /* NULL for prose */
    void *data;
} Writer;

void ls_commonmark_append_text(GString *out, const char *text)
{
    text += out->len == 0 || strchr(" \n", out->str[out->len - 1]) ? strspn(text, " \t\r\n") : 0;
    const char *after_digits = text + strspn(text, "0123456789");
    for (const char *at = text; *at; at++) {
        bool opens_block = at == after_digits && strchr(at == text ? "#+-=" : ".)", *at) &&
                           (at == text || !g_ascii_isalnum(at[1]));
        bool opens_reference = *at == '&' && (g_ascii_isalpha(at[1]) || at[1] == '#');
        bool may_open_image = *at == '!' && !at[1];
        if (opens_block || opens_reference || may_open_image ||
            (g_ascii_ispunct(*at) && strchr("\\`*_[]<>|~", *at)))
            g_string_append_c(out, '\\');
        g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
}

void ls_commonmark_append_typed(GString *out, const char *text)
{
    for (const char *at = text; (at = strstr(at, "[[")); at++) {
        const char *end = at + 2 + strcspn(at + 2, "[]<`\\\r\n");
        /* With a bracket after it, it would be the text of a link. */
        if (!g_str_has_prefix(end, "]]") || end[2] == '(')
            continue;
        g_autofree char *before = g_strndup(text, (size_t)(at - text));
        ls_commonmark_append_text(out, before);
        g_string_append_len(out, at, end + 2 - at);
        text = end + 2;
        at = end;
    }
    ls_commonmark_append_text(out, text);
}

static void owe(Writer *writer, int breaks)
{
    if (writer->in_cell)
        g_string_append_c(writer->out, ' ');
    else if (!writer->fresh)
        writer->breaks = MAX(writer->breaks, breaks);
}

static GString *begin_text(Writer *writer)
{
    for (; writer->breaks > 0; writer->breaks--)
        g_string_append(g_string_append_c(writer->out, '\n'), writer->indent->str);
    writer->fresh = false;
    return writer->out;
}

static void enter(Writer *writer, const char *marker, const char *indent, int number)
{
    g_string_append(begin_text(writer), marker);
    writer->fresh = true;
    if (writer->depth++ >= MAX_NESTING)
        return;
    writer->levels[writer->depth - 1] = (Level){ writer->indent->len, number };
    g_string_append(writer->indent, indent);
}

static void leave(Writer *writer, int breaks)
{
    if (writer->depth > 0 && --writer->depth < MAX_NESTING)
        g_string_truncate(writer->indent, writer->levels[writer->depth].indent_before);
    writer->fresh = false;
    owe(writer, breaks);
}

static void enter_item(Writer *writer)
{
    Level *list =
        writer->depth > 0 && writer->depth <= MAX_NESTING ? &writer->levels[writer->depth - 1] : NULL;
    g_autofree char *marker =
        list && list->number != UNORDERED ? g_strdup_printf("%d. ", list->number++) : g_strdup("- ");
    g_autofree char *indent = g_strnfill(strlen(marker), ' ');
    owe(writer, 1);
    enter(writer, marker, indent, UNORDERED);
}

static char *attribute(const LsToken *token, LsAttr attr)
{
    return ls_token_has(token, attr) ? ls_entities_decode(token->values[attr]) : g_strdup("");
}

static void append_destination(GString *out, const char *url)
{
    g_string_append_uri_escaped(g_string_append(out, "]("), url, "%/:?#@!$&+,;=", TRUE);
    g_string_append_c(out, ')');
}

static void write_text(Writer *writer, LsSpan span)
{
    g_autofree char *text = ls_entities_decode(span);
    if (writer->block) {
        g_string_append(writer->block, text);
    } else if (writer->in_code && *text && !strpbrk(text, "`|\r\n")) {
        g_string_append_printf(begin_text(writer), "`%s`", text);
    } else if (!ls_is_blank(text) || (!writer->breaks && !writer->fresh && *text != '\n')) {
        ls_commonmark_append_text(begin_text(writer), text);
    }
}

/* The fence is longer than any run of backticks in the code, which therefore cannot end it. */
static void write_code_block(Writer *writer)
{
    g_autoptr(GString) block = g_steal_pointer(&writer->block);
    size_t longest = 2;
    for (const char *at = block->str; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    owe(writer, 2);
    g_string_append(begin_text(writer), fence);
    for (char *rest = g_strchomp(block->str); rest;) {
        owe(writer, 1);
        g_string_append(begin_text(writer), strsep(&rest, "\r\n"));
    }
    owe(writer, 1);
    g_string_append(begin_text(writer), fence);
    owe(writer, 2);
}

static void write_table_tag(Writer *writer, const LsToken *token)
{
    if (token->tag != LS_TAG_TR) {
        g_string_append(begin_text(writer), token->closes ? " |" : " ");
        writer->in_cell = !token->closes;
        writer->cells += token->closes;
    } else if (!token->closes) {
        owe(writer, 1);
        g_string_append_c(begin_text(writer), '|');
        writer->cells = 0;
    } else {
        owe(writer, 1);
        for (guint i = 0; writer->rows == 0 && i < writer->cells; i++)
            g_string_append(begin_text(writer), i == 0 ? "| --- |" : " --- |");
        owe(writer, 1);
        writer->rows++;
    }
}

static int first_number(const LsToken *list)
{
    g_autofree char *start = attribute(list, LS_ATTR_START);
    guint64 number = 1;
    g_ascii_string_to_unsigned(start, 10, 0, MAX_START, &number, NULL);
    return (int)number;
}

static void write_container(Writer *writer, const LsToken *token)
{
    LsTag tag = token->tag;
    if (token->closes) {
        leave(writer, tag == LS_TAG_LI ? 1 : 2);
    } else if (tag == LS_TAG_LI) {
        enter_item(writer);
    } else {
        const char *marker = tag == LS_TAG_BLOCKQUOTE ? "> " : "";
        owe(writer, 2);
        enter(writer, marker, marker, tag == LS_TAG_OL ? first_number(token) : UNORDERED);
    }
}

static void write_anchor(Writer *writer, const LsToken *token)
{
    g_autofree char *name = attribute(token, LS_ATTR_ID);
    if (g_str_has_prefix(name, "copy-") && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")])
        g_string_append_printf(begin_text(writer), "<span id=\"%s\"></span>", name);
}

static void write_formula(Writer *writer, LsScanner *scanner, const LsToken *start)
{
    g_auto(LsFormula) formula = ls_formula_read(scanner, start);
    if (writer->block)
        g_string_append(writer->block, formula.line->str);
    else
        ls_commonmark_append_text(begin_text(writer), formula.line->str);
}

static void write_picture(Writer *writer, const LsToken *token)
{
    g_autofree char *alt = attribute(token, LS_ATTR_ALT);
    g_autofree char *source = attribute(token, LS_ATTR_SRC);
    if (!writer->place && !*alt)
        return;
    g_autofree char *kept = writer->place ? writer->place(source, writer->data) : g_strdup("");
    ls_commonmark_append_text(g_string_append(begin_text(writer), "!["), alt);
    append_destination(writer->out, kept ? kept : source);
}

static void open_link(Writer *writer, const LsToken *token)
{
    g_autofree char *href = attribute(token, LS_ATTR_HREF);
    if (writer->drops_links || (!writer->place && *href == '#'))
        return;
    writer->href = g_steal_pointer(&href);
    g_string_append_c(begin_text(writer), '[');
}

static void write_inline(Writer *writer, const LsToken *token)
{
    LsTag tag = token->tag;
    if (tag == LS_TAG_CODE) {
        writer->in_code = !token->closes;
    } else if (tag == LS_TAG_STRONG || tag == LS_TAG_EM || tag == LS_TAG_DEL) {
        g_string_append(begin_text(writer), tag == LS_TAG_STRONG ? "**" : tag == LS_TAG_EM ? "*" : "~~");
    } else if (tag == LS_TAG_SUP || tag == LS_TAG_SUB) {
        /* CommonMark has these, and places to jump to, only as HTML. */
        g_string_append_printf(begin_text(writer), "<%s%s>", token->closes ? "/" : "",
                               tag == LS_TAG_SUP ? "sup" : "sub");
    } else if (tag == LS_TAG_SPAN && writer->place) {
        write_anchor(writer, token);
    } else if (tag == LS_TAG_IMG) {
        write_picture(writer, token);
    } else if (tag == LS_TAG_A && !token->closes && !writer->href) {
        open_link(writer, token);
    } else if (tag == LS_TAG_A && token->closes && writer->href) {
        append_destination(writer->out, writer->href);
        g_clear_pointer(&writer->href, g_free);
    } else if (tag == LS_TAG_BR) {
        g_string_append(writer->out, "  ");
        owe(writer, 1);
    }
}

static void write_tag(Writer *writer, const LsToken *token)
{
    LsTag tag = token->tag;
    bool contains = tag == LS_TAG_UL || tag == LS_TAG_OL || tag == LS_TAG_LI || tag == LS_TAG_BLOCKQUOTE;
    if (writer->block) {
        if (tag == LS_TAG_PRE)
            write_code_block(writer);
    } else if (tag == LS_TAG_PRE && !token->closes && !writer->in_cell) {
        writer->block = g_string_new(NULL);
    } else if (tag == LS_TAG_TR || ls_tag_is_cell(tag)) {
        write_table_tag(writer, token);
    } else if (contains && !writer->in_cell) {
        write_container(writer, token);
    } else if (ls_tag_is_heading(tag) && !token->closes && !writer->in_cell) {
        owe(writer, 2);
        g_string_append_printf(begin_text(writer), "%.*s ", token->name.start[1] - '0', "######");
    } else if (tag != LS_TAG_BR && ls_tag_is_block(tag)) {
        writer->rows = tag == LS_TAG_TABLE ? 0 : writer->rows;
        owe(writer, 2);
    } else {
        write_inline(writer, token);
    }
}

static void write_html(Writer writer, const char *html)
{
    g_autoptr(GString) indent = g_string_new(NULL);
    writer.indent = indent;
    writer.fresh = true;
    LsScanner scanner = { html, html + strlen(html) };
    for (LsToken token; ls_scan(&scanner, &token);) {
        if (token.text.length > 0)
            write_text(&writer, token.text);
        if (ls_formula_starts_at(&token))
            write_formula(&writer, &scanner, &token);
        else if (token.name.length > 0)
            write_tag(&writer, &token);
    }
    if (writer.block)
        write_code_block(&writer);
    g_free(writer.href);
    g_string_append_c(writer.out, '\n');
}

void ls_commonmark_append_html(GString *out, const char *html, LsPlacePicture place, void *data)
{
    write_html((Writer){ .out = out, .place = place, .data = data }, html);
}

void ls_commonmark_append_prose(GString *out, const char *html, bool with_links)
{
    write_html((Writer){ .out = out, .drops_links = !with_links }, html);
}

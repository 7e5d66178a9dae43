/* Text with links in it: a URL on each line, OneTab's "URL | title", Markdown, or a list that someone typed.
 */
#include "import/read/source.h"

/* Each link of a line gets a copy of its words, so a long line must not have many. */
#define LONGEST_SHARED_NOTE 1000
#define LONGEST_LABEL 2000

typedef struct {
    LsSpan whole; /* with its brackets */
    LsSpan url;
    LsSpan label;
    bool is_picture;
} Link;

/* g_string_replace() would move the rest of the line for each one. */
static char *with_plain_spaces(LsSpan line)
{
    char *text = g_strndup(line.start, line.length);
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool no_break = strncmp(at, LS_NO_BREAK_SPACE, strlen(LS_NO_BREAK_SPACE)) == 0;
        at += no_break;
        *out++ = (char)(no_break ? ' ' : *at);
    }
    *out = '\0';
    return g_strstrip(text);
}

static bool is_url(const char *text)
{
    return ls_span_starts_with_url((LsSpan){ text, strnlen(text, strlen("https://")) });
}

/* Skips a bullet or a number, and a box to tick. */
static const char *skip_marker(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    size_t length = digits > 0 && text[digits] && strchr(".)", text[digits]) ? digits + 1
                    : g_str_has_prefix(text, "•")                            ? strlen("•")
                                                                             : strspn(text, "-*+>#");
    if (length == 0 || !g_ascii_isspace(text[length]))
        return text;
    text += length + strspn(text + length, " \t");
    bool has_box = g_ascii_strncasecmp(text, "[x] ", 4) == 0 || strncmp(text, "[ ] ", 4) == 0;
    return has_box ? text + 4 : text;
}

static bool joins_urls(const char *at)
{
    return (*at == ',' || *at == ';') && is_url(at + 1);
}

/* A URL that stands in brackets or quotes ends with them, and any other at a space or where the next is
 * joined to it. Its query may hold other URLs. */
static const char *find_url_end(const char *url, char opener)
{
    char closer = (char)(opener == '('   ? ')'
                         : opener == '<' ? '>'
                         : opener == '[' ? ']'
                         : opener == '"' ? '"'
                                         : 0);
    const char *at = url;
    bool in_query = false;
    for (int depth = 0; *at && !g_ascii_isspace(*at) && !(*at == closer && depth-- == 0); at++) {
        if (!closer && !in_query && joins_urls(at))
            break;
        in_query |= *at == '?';
        depth += closer && *at == opener;
    }
    return at;
}

/* The bracket that opens the label which @close ends, no earlier than @from; or NULL. */
static const char *find_label(const char *from, const char *close)
{
    int depth = 0;
    for (const char *at = close; at >= from && close - at < LONGEST_LABEL; at--) {
        if (at > from && at[-1] == '\\')
            continue;
        depth += (*at == ']') - (*at == '[');
        if (depth == 0)
            return at;
        if (at == from)
            break;
    }
    return NULL;
}

/* Widens @link to [label](url "hint"), if it is that. */
static void add_label(const char *from, Link *link)
{
    const char *open = link->whole.start;
    open -= open > from && *open == '<';
    const char *label = *open == '(' && open > from && open[-1] == ']' ? find_label(from, open - 1) : NULL;
    if (!label)
        return;
    const char *end = ls_span_end(link->url);
    const char *close = memchr(end, ')', strnlen(end, LONGEST_LABEL));
    link->is_picture = label > from && label[-1] == '!';
    link->label = ls_span_between(label + 1, open - 1);
    link->whole = ls_span_between(label, close ? close + 1 : end);
}

/* The first link from @from on. */
static bool find_link(const char *from, Link *link)
{
    for (const char *at = from; *at; at++) {
        char before = (char)(at > from ? at[-1] : ' ');
        if (!strchr(" \t,;(<[\"", before) || !is_url(at))
            continue;
        /* In [https://a](https://b), only the second is the link. */
        const char *end = find_url_end(at, before);
        if (before == '[' && strncmp(end, "](", 2) == 0) {
            at = end;
            continue;
        }
        bool enclosed = strchr("(<[\"", before) != NULL;
        const char *whole_end = end + (enclosed && *end && !g_ascii_isspace(*end));
        /* A URL alone on its line is taken to the letter. */
        while (!enclosed && (at > from || *whole_end) && strchr(".,;:!", end[-1]))
            end--;
        *link = (Link){ ls_span_between(at - enclosed, whole_end), ls_span_between(at, end) };
        add_label(from, link);
        return true;
    }
    return false;
}

/* @span less the dashes and the like that set it off from a link; NULL if it has no words. */
static char *words_of(LsSpan span)
{
    static const char *const marks[] = { " ", "\t", "-", "–", "—", ":", "|", ",", ";", NULL };
    for (const char *const *mark = marks; *mark;) {
        size_t length = strlen(*mark);
        bool leads = ls_span_starts_with(span, *mark);
        bool trails = span.length >= length && memcmp(ls_span_end(span) - length, *mark, length) == 0;
        if (leads || trails)
            span = (LsSpan){ span.start + (leads ? length : 0), span.length - length };
        mark = leads || trails ? marks : mark + 1;
    }
    g_autofree char *words = g_strndup(span.start, span.length);
    return words[strspn(words, ".!*_[]")] ? g_steal_pointer(&words) : NULL;
}

static char *title_of(LsSpan label)
{
    g_autoptr(GString) title = g_string_new(NULL);
    for (const char *at = label.start; at < ls_span_end(label); at++) {
        at += *at == '\\' && at + 1 < ls_span_end(label) && g_ascii_ispunct(at[1]);
        g_string_append_c(title, *at);
    }
    return is_url(title->str) ? NULL : ls_import_text(title->str);
}

static LsImportRow *row_of(const Link *link)
{
    LsImportRow *row = ls_import_row_new();
    row->url = g_strndup(link->url.start, link->url.length);
    row->title = link->label.length > 0 ? title_of(link->label) : NULL;
    return row;
}

/* Words on one side of a link are its title, or its note if it has a label. A sentence round it is a note. */
static LsImportRow *read_only_link(const char *text, const Link *link)
{
    LsImportRow *row = row_of(link);
    g_autofree char *before = words_of(ls_span_between(text, link->whole.start));
    g_autofree char *after = words_of(ls_span_of(ls_span_end(link->whole)));
    if (before && after)
        row->note = ls_import_text(text);
    else
        *(row->title ? &row->note : &row->title) = ls_import_text(before ? before : after);
    return row;
}

static void read_links(LsSource *source, const char *text, const GArray *links, const char *at)
{
    bool has_words = false;
    for (guint i = 0; i <= links->len; i++) {
        const char *start = i > 0 ? ls_span_end(g_array_index(links, Link, i - 1).whole) : text;
        const char *end = i < links->len ? g_array_index(links, Link, i).whole.start : start + strlen(start);
        g_autofree char *words = words_of(ls_span_between(start, end));
        has_words |= words != NULL;
    }
    bool is_short = strlen(text) <= LONGEST_SHARED_NOTE;
    for (guint i = 0; i < links->len && !source->stopped; i++) {
        LsImportRow *row = row_of(&g_array_index(links, Link, i));
        if (has_words && is_short)
            row->note = ls_import_text(text);
        else if (has_words && i == 0)
            ls_import_warn(row, "the words between the links of this line were left out");
        ls_source_emit(source, row, at);
    }
}

/* A file's name is where people leave the spaces in a URL. */
static bool is_url_with_spaces(const char *text, const Link *link)
{
    const char *rest = ls_span_end(link->whole);
    return link->url.start == text && g_str_has_suffix(rest, ".pdf") && g_ascii_isalnum(rest[1]) &&
           g_ascii_strncasecmp(rest - strlen(".pdf"), ".pdf", strlen(".pdf")) != 0;
}

/* "URL | title" or "URL<tab>title"; NULL if it is neither. OneTab's title may be a URL too. */
static LsImportRow *read_pair(const char *text)
{
    const char *end = text + strcspn(text, " \t");
    const char *gap = end + strspn(end, " ");
    bool has_bar = gap > end && strncmp(gap, "| ", 2) == 0;
    if (!has_bar && (*gap != '\t' || is_url(gap + 1)))
        return NULL;
    g_autofree char *url = g_strndup(text, (size_t)(end - text));
    if (!is_url(url) && strstr(gap, "://"))
        return NULL;
    LsImportRow *row = ls_import_row_new();
    row->url = g_steal_pointer(&url);
    row->title = ls_import_text(gap + 1);
    return row;
}

static void read_line(LsSource *source, LsSpan line)
{
    g_autofree char *whole = with_plain_spaces(line);
    const char *text = skip_marker(whole);
    LsImportRow *row = read_pair(text);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    Link link;
    const char *from = text;
    for (; !row && find_link(from, &link); from = ls_span_end(link.whole))
        if (!link.is_picture)
            g_array_append_val(links, link);
    if (from > text && links->len != 1) {
        read_links(source, text, links, line.start);
        return;
    }
    if (links->len == 1 && !is_url_with_spaces(text, &g_array_index(links, Link, 0)))
        row = read_only_link(text, &g_array_index(links, Link, 0));
    if (!row) {
        row = ls_import_row_new();
        row->url = ls_import_text(text);
    }
    ls_source_emit(source, row, line.start);
}

/* Any text may mention a URL, so one must begin or end a line, or be in Markdown's links or tables. */
static bool has_link_line(LsSpan head)
{
    const char *end = ls_span_end(head);
    for (const char *at = head.start; (at = ls_skip_space(at, end)) < end;) {
        LsSpan line = ls_line_at(at, end);
        g_autofree char *whole = with_plain_spaces(line);
        const char *text = skip_marker(whole);
        Link link;
        if (find_link(text, &link) &&
            (link.whole.start == text || *text == '|' || link.label.length > 0 || !*ls_span_end(link.whole)))
            return true;
        at += line.length;
    }
    return false;
}

static bool is_markup_or_json(LsSpan head)
{
    const char *end = ls_span_end(head);
    const char *second = ls_skip_space(head.start + 1, end);
    if (*head.start == '<')
        return !ls_span_starts_with_url(ls_span_between(second, end));
    return *head.start == '{' || (*head.start == '[' && second < end && *second == '{');
}

bool ls_read_url_list(LsSource *source)
{
    LsSpan head = ls_source_head(source);
    if (is_markup_or_json(head) || memchr(head.start, '\0', head.length) || !has_link_line(head))
        return false;
    source->format = "url-list";
    const char *end = ls_span_end(source->text);
    for (const char *at = source->text.start; !source->stopped && (at = ls_skip_space(at, end)) < end;) {
        LsSpan line = ls_line_at(at, end);
        /* A comment may be a URL that was struck out. */
        bool is_comment = *at == '#' && !memmem(line.start, line.length, "](", 2);
        if (!is_comment && ls_source_fits(source, line))
            read_line(source, line);
        at += line.length;
    }
    return true;
}

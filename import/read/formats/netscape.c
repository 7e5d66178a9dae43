/* Netscape bookmark HTML. The file is cut at each <DT> that opens a bookmark or a folder, so that nothing
 * in one item can reach into the next. */
#include "import/read/markup.h"

#define NOTES_OPEN "[linkding-notes]"
#define NOTES_CLOSE "[/linkding-notes]"

typedef struct {
    LsSource *source;
    GPtrArray *folders; /* one for each open <DL>; NULL if it has no name */
    char *heading;      /* the name of the next one */
} Reader;

static LsSpan after_tag(LsSpan text)
{
    const char *end = ls_span_end(text);
    const char *close = memchr(text.start, '>', MIN(text.length, 200));
    return ls_span_between(ls_skip_space(close ? close + 1 : text.start + 1, end), end);
}

static LsSpan find_item(LsSpan text)
{
    for (LsSpan rest; (text = ls_markup_find(text, "dt")).length > 0; text = rest) {
        rest = after_tag(text);
        if (ls_markup_is(rest, "a") || ls_markup_is(rest, "h3"))
            break;
    }
    return text;
}

/* A note may hold any markup, so it ends only where nothing but the list's own tags are left. */
static const char *find_tail(LsSpan text)
{
    static const char *const own[] = { "dl", "/dl", "p", "/p", "hr", "/dd", "/dt", "dt", "/body", "/html" };
    const char *end = ls_span_end(text);
    const char *tail = NULL;
    for (const char *at = text.start; (at = ls_skip_space(at, end)) < end;) {
        LsSpan rest = ls_span_between(at, end);
        size_t i = *at == '<' ? 0 : G_N_ELEMENTS(own);
        while (i < G_N_ELEMENTS(own) && !ls_markup_is(rest, own[i]))
            i++;
        bool is_own = i < G_N_ELEMENTS(own);
        /* A note may well end with a paragraph of its own. */
        if (!is_own)
            tail = NULL;
        else if (!tail && !ls_markup_is(rest, "/p"))
            tail = at;
        at = is_own ? after_tag(rest).start : at + 1;
    }
    return tail ? tail : end;
}

static void follow_lists(Reader *reader, LsSpan text)
{
    const char *end = ls_span_end(text);
    for (const char *at = text.start; (at = memchr(at, '<', (size_t)(end - at))); at++) {
        if (ls_markup_is(ls_span_between(at, end), "dl"))
            g_ptr_array_add(reader->folders, g_steal_pointer(&reader->heading));
        else if (ls_markup_is(ls_span_between(at, end), "/dl") && reader->folders->len > 0)
            g_ptr_array_set_size(reader->folders, (int)reader->folders->len - 1);
    }
}

/* The text of an element, whose end tag may be missing. */
static char *read_label(LsSpan text, const char *end_tag)
{
    const char *end = ls_markup_find(text, end_tag).start;
    if (end == ls_span_end(text))
        end = MIN(ls_markup_find(text, "dd").start, find_tail(text));
    return ls_markup_text(ls_span_between(text.start, end));
}

static void read_note(LsSpan text, LsImportRow *row)
{
    LsSpan note = ls_markup_find(text, "dd");
    if (note.length == 0)
        return;
    note = after_tag(note);
    note = ls_span_between(note.start, find_tail(note));
    const char *open = memmem(note.start, note.length, NOTES_OPEN, strlen(NOTES_OPEN));
    if (open) {
        row->description = ls_markup_text(ls_span_between(note.start, open));
        note = ls_span_between(open + strlen(NOTES_OPEN), ls_span_end(note));
        const char *close = memmem(note.start, note.length, NOTES_CLOSE, strlen(NOTES_CLOSE));
        note = close ? ls_span_between(note.start, close) : note;
    }
    row->note = ls_markup_text(note);
}

static bool has_value(const LsMarkupTag *tag, const char *name, const char *value)
{
    return ls_span_starts_with(ls_markup_attribute(tag, name), value);
}

static void read_state(const LsMarkupTag *tag, LsImportRow *row)
{
    row->read = has_value(tag, "toread", "0");
    row->pinned = has_value(tag, "pinned", "1");
    row->visibility = has_value(tag, "private", "0")    ? "public"
                      : has_value(tag, "unlisted", "1") ? "unlisted"
                                                        : NULL;
    for (guint i = row->tags->len; i-- > 0;) {
        const char *name = row->tags->pdata[i];
        if (g_str_equal(name, "linkding:bookmarks.archived") || g_str_equal(name, "linkding:archived")) {
            row->archived = true;
            g_ptr_array_remove_index(row->tags, i);
        }
    }
}

static void name_unused(LsSource *source, const LsMarkupTag *tag)
{
    static const char *const used[] = { "HREF",   "ADD_DATE", "TAGS",     "TOREAD",
                                        "PINNED", "PRIVATE",  "UNLISTED", NULL };
    for (guint i = 0; i < tag->count; i++) {
        g_autofree char *name =
            g_ascii_strup(tag->names[i].start, (gssize)MIN(tag->names[i].length, LS_IMPORT_NAME_BYTES));
        if (tag->values[i].length > 0 && !g_strv_contains(used, name))
            ls_source_leave_out(source, "attributes", name);
    }
}

static void read_item(Reader *reader, LsSpan item)
{
    LsSpan element = after_tag(item);
    LsMarkupTag tag;
    ls_markup_read(element, &tag);
    g_clear_pointer(&reader->heading, g_free);
    if (ls_markup_is(element, "h3")) {
        g_autofree char *label = ls_source_fits(reader->source, item) ? read_label(tag.after, "/h3") : NULL;
        reader->heading = ls_import_name(label);
    } else if (ls_source_fits(reader->source, item)) {
        LsImportRow *row = ls_markup_row(&tag, "add_date");
        row->title = read_label(tag.after, "/a");
        read_note(tag.after, row);
        read_state(&tag, row);
        name_unused(reader->source, &tag);
        for (guint i = 0; i < MIN(reader->folders->len, LS_IMPORT_MAX_FOLDER_DEPTH); i++)
            ls_import_add_name(row->folders, reader->folders->pdata[i]);
        ls_source_emit(reader->source, row, item.start);
    }
    follow_lists(reader, tag.after);
}

bool ls_read_netscape(LsSource *source)
{
    LsSpan head = ls_source_head(source);
    if (!ls_span_find(head, "netscape-bookmark-file") && find_item(head).length == 0)
        return false;
    source->format = "netscape";
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    Reader reader = { source, folders };
    LsSpan rest = find_item(source->text);
    follow_lists(&reader, ls_span_between(source->text.start, rest.start));
    while (rest.length > 0 && !source->stopped) {
        LsSpan next = find_item(after_tag(rest));
        read_item(&reader, ls_span_between(rest.start, next.start));
        rest = next;
    }
    g_free(reader.heading);
    return true;
}

#include "services/ingest/import/read/row.h"

#include "common/text.h"

#include <string.h>

/* In seconds this is the year 5138, and in the next smaller unit 1973. */
#define LARGEST_SECONDS 100000000000LL
/* 1973 again. A smaller number is a year, or a spreadsheet's count of days. */
#define SMALLEST_SECONDS 100000000LL
#define SHOWN_BYTES 40

LsImportRow *ls_import_row_new(void)
{
    LsImportRow *row = g_new0(LsImportRow, 1);
    row->tags = g_ptr_array_new_with_free_func(g_free);
    row->folders = g_ptr_array_new_with_free_func(g_free);
    row->saved_at = LS_TIME_NONE;
    return row;
}

void ls_import_row_free(LsImportRow *row)
{
    if (!row)
        return;
    char *strings[] = { row->url,  row->title,   row->note,    row->description,
                        row->html, row->refusal, row->warning, row->file };
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_ptr_array_unref(row->tags);
    g_ptr_array_unref(row->folders);
    json_decref(row->annotations);
    json_decref(row->findings);
    g_free(row);
}

void ls_import_refuse(LsImportRow *row, const char *reason)
{
    if (!row->refusal)
        row->refusal = g_strdup(reason);
}

void ls_import_warn(LsImportRow *row, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!row->warning)
        row->warning = g_strdup_vprintf(format, values);
    va_end(values);
}

/* Text that was copied from a page brings no-break spaces along. */
static size_t space_before(const char *start, const char *end)
{
    const size_t length = strlen(LS_NO_BREAK_SPACE);
    if (end - start >= (ptrdiff_t)length && memcmp(end - length, LS_NO_BREAK_SPACE, length) == 0)
        return length;
    return end > start && g_ascii_isspace(end[-1]);
}

static char *trim(const char *text)
{
    while (g_ascii_isspace(*text) || g_str_has_prefix(text, LS_NO_BREAK_SPACE))
        text = g_utf8_next_char(text);
    const char *end = text + strlen(text);
    for (size_t space; (space = space_before(text, end)) > 0;)
        end -= space;
    return end > text ? g_strndup(text, (size_t)(end - text)) : NULL;
}

char *ls_import_text(const char *text)
{
    g_autofree char *copy = text ? trim(text) : NULL;
    if (!copy)
        return NULL;
    char *out = strchr(copy, '\r');
    for (const char *at = out; at; at = *at ? at + 1 : NULL) {
        if (*at != '\r')
            *out++ = *at;
        else if (at[1] != '\n')
            *out++ = '\n';
    }
    return g_steal_pointer(&copy);
}

char *ls_import_name(const char *text)
{
    char *name = ls_import_text(text);
    if (!name || strlen(name) <= LS_IMPORT_NAME_BYTES)
        return name;
    g_autofree char *whole = name;
    return g_strndup(whole, ls_text_fit(whole, LS_IMPORT_NAME_BYTES));
}

void ls_import_add_name(GPtrArray *names, const char *name)
{
    char *trimmed = names->len < LS_IMPORT_MAX_NAMES ? ls_import_name(name) : NULL;
    if (trimmed)
        g_ptr_array_add(names, trimmed);
}

void ls_import_add_names(GPtrArray *names, const char *text, const char *separators)
{
    g_autofree char *copy = g_strdup(text);
    for (char *rest = copy; rest && names->len < LS_IMPORT_MAX_NAMES;)
        ls_import_add_name(names, strsep(&rest, separators));
}

void ls_import_annotate(LsImportRow *row, const char *quote, const char *note, const char *created_at)
{
    if (json_array_size(row->annotations) > LS_IMPORT_MAX_ANNOTATIONS)
        return;
    g_autofree char *trimmed_quote = ls_import_text(quote);
    g_autofree char *trimmed_note = ls_import_text(note);
    if (!trimmed_quote && !trimmed_note)
        return;
    if (!row->annotations)
        row->annotations = json_array();
    json_array_append_new(row->annotations,
                          json_pack("{s:s, s:s, s:s*}", "quote", ls_text_or(trimmed_quote, ""), "note",
                                    ls_text_or(trimmed_note, ""), "created_at", created_at));
}

/* A spreadsheet may have grouped the digits, or added a fraction. */
static bool read_number(const char *text, gint64 *number)
{
    static const char digits[] = "0123456789";
    size_t length = strspn(text, digits);
    if (length == 0)
        return false;
    g_autoptr(GString) whole = g_string_new_len(text, (gssize)length);
    const char *at = text + length;
    while (length <= 3 && *at && strspn(g_utf8_next_char(at), digits) == 3) {
        at = g_utf8_next_char(at);
        g_string_append_len(whole, at, 3);
        at += 3;
    }
    if (*at == '.' || *at == ',')
        at += 1 + strspn(at + 1, digits);
    return !*at && g_ascii_string_to_signed(whole->str, 10, 0, G_MAXINT64, number, NULL);
}

static gint64 from_unix(gint64 number)
{
    gint64 scale = G_USEC_PER_SEC;
    for (gint64 limit = LARGEST_SECONDS; number >= limit; limit *= 1000) {
        if (scale == 1)
            return number / 1000;
        scale /= 1000;
    }
    return number * scale;
}

/* Spreadsheets write the year first with slashes too, and leave the seconds out. */
static bool read_calendar_date(const char *text, gint64 *time)
{
    g_autoptr(GString) iso = g_string_new(text);
    g_strdelimit(iso->str, "/", '-');
    const size_t minutes_end = strlen("2026-03-01T09:30");
    if (iso->len >= minutes_end && iso->str[minutes_end - 3] == ':' && iso->str[minutes_end] != ':')
        g_string_insert(iso, (gssize)minutes_end, ":00");
    return ls_time_parse(iso->str, time, NULL);
}

void ls_import_set_date(LsImportRow *row, const char *text)
{
    g_autofree char *date = ls_import_text(text);
    gint64 number = -1;
    gint64 time;
    if (!date || !g_utf8_validate(date, -1, NULL) || (read_number(date, &number) && number == 0))
        return;
    if (number >= SMALLEST_SECONDS && ls_time_in_range(from_unix(number)))
        row->saved_at = from_unix(number);
    else if (read_calendar_date(date, &time))
        row->saved_at = time;
    else
        ls_import_warn(row,
                       "the date \"%.*s\" was left out: write it as 2026-03-01T09:30:00Z or as Unix time",
                       (int)ls_text_fit(date, SHOWN_BYTES), date);
}

void ls_import_set_archived(LsImportRow *row, bool archived)
{
    row->archived = row->read = archived;
}

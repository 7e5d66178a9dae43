#include "import/read/row.h"

#include "common/text.h"

#include <string.h>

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
    char *strings[] = { row->url,     row->title,   row->note, row->description, row->html,
                        row->refusal, row->warning, row->file, row->open_date,   row->text };
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_ptr_array_unref(row->tags);
    g_ptr_array_unref(row->folders);
    json_decref(row->annotations);
    json_decref(row->findings);
    json_decref(row->left_out);
    json_decref(row->searches);
    g_clear_pointer(&row->paths, g_ptr_array_unref);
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
    return ls_text_start(whole, LS_IMPORT_NAME_BYTES);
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
    gint64 time;
    if (created_at && ls_time_parse(created_at, &time, NULL) && time > g_get_real_time())
        created_at = NULL;
    if (!row->annotations)
        row->annotations = json_array();
    json_array_append_new(row->annotations,
                          json_pack("{s:s, s:s, s:s*}", "quote", ls_text_or(trimmed_quote, ""), "note",
                                    ls_text_or(trimmed_note, ""), "created_at", created_at));
}

void ls_import_warn_of(LsImportRow *row, const char *what, const char *value, const char *cause)
{
    ls_import_warn(row, "%s \"%.*s\" was left out: %s", what, (int)ls_text_fit(value, SHOWN_BYTES), value,
                   cause);
}

void ls_import_set_time(LsImportRow *row, gint64 time)
{
    if (time <= g_get_real_time())
        row->saved_at = time;
    else
        ls_import_warn(row, "its date was left out: %.10s is in the future", ls_time_format(time).text);
}

static void apply_date(LsImportRow *row, const char *text, LsDate date)
{
    static const char *const causes[] = {
        [LS_DATE_AMBIGUOUS] =
            "the file does not show whether the day or the month comes first; write it as 2026-03-01",
        [LS_DATE_ROUNDED] = "a spreadsheet has rounded it; import the file as it was exported",
        [LS_DATE_UNREADABLE] = "write it as 2026-03-01T09:30:00Z or as Unix time",
    };
    row->date_proves = date.proves;
    if (date.outcome == LS_DATE_READ)
        ls_import_set_time(row, date.time);
    else if (date.outcome != LS_DATE_UNSET)
        ls_import_warn_of(row, "the date", text, causes[date.outcome]);
}

void ls_import_set_date(LsImportRow *row, const char *text)
{
    g_autofree char *trimmed = ls_import_text(text);
    if (!trimmed)
        return;
    LsDate date = ls_date_read(trimmed, LS_ORDER_UNKNOWN);
    if (date.outcome == LS_DATE_AMBIGUOUS)
        row->open_date = g_steal_pointer(&trimmed);
    else
        apply_date(row, trimmed, date);
}

void ls_import_settle_date(LsImportRow *row, LsDateOrder order)
{
    g_autofree char *text = g_steal_pointer(&row->open_date);
    if (text)
        apply_date(row, text, ls_date_read(text, order));
}

void ls_import_set_archived(LsImportRow *row, bool archived)
{
    row->archived = row->read = archived;
}

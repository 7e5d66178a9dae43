#include "import/read/read.h"

#include "common/error.h"
#include "common/text.h"
#include "extract/charset.h"
#include "import/read/foreign.h"
#include "import/read/source.h"

#include <string.h>

#define FENCE "```"

/* The strictest first: a note in a CSV file may quote bookmark HTML, and any file may hold a line that is a
 * URL. */
static bool (*const readers[])(LsSource *source) = {
    ls_read_json, ls_read_csv, ls_read_netscape, ls_read_pocket_html, ls_read_url_list,
};

static LsSpan span_of(GBytes *bytes)
{
    LsSpan span;
    span.start = g_bytes_get_data(bytes, &span.length);
    return span;
}

static GBytes *refuse_size(GError **error)
{
    ls_fail(error, LS_ERROR_TOO_LARGE, "encoding: a file of more than %zu MiB must be UTF-8",
            LS_IMPORT_MAX_UNPACKED >> 20);
    return NULL;
}

/* A <meta> counts only in markup: a cell of a CSV file may hold a whole page. */
static GBytes *decode_as_declared(LsSpan bytes, GError **error)
{
    LsSpan text = ls_span_between(ls_skip_space(bytes.start, ls_span_end(bytes)), ls_span_end(bytes));
    LsDocument document = { bytes.start, MIN(bytes.length, LS_IMPORT_MAX_UNPACKED) };
    g_autoptr(GBytes) decoded = ls_charset_decode(&document, ls_span_starts_with(text, "<"));
    if (document.length == bytes.length)
        return g_steal_pointer(&decoded);
    bool borrowed = ls_span_end(span_of(decoded)) == bytes.start + document.length;
    return borrowed ? g_bytes_new_static(bytes.start, bytes.length) : refuse_size(error);
}

static GBytes *decode_as_named(LsSpan bytes, const char *encoding, GError **error)
{
    if (bytes.length > LS_IMPORT_MAX_UNPACKED)
        return refuse_size(error);
    g_autoptr(GError) cause = NULL;
    size_t length;
    char *text = g_convert(bytes.start, (gssize)bytes.length, "UTF-8", encoding, NULL, &length, &cause);
    if (!text)
        ls_fail(error, LS_ERROR_INVALID, "encoding: %s", cause->message);
    return text ? g_bytes_new_take(text, length) : NULL;
}

/* Text that was copied from a chat or a wiki comes between lines of backticks. */
static LsSpan without_fence(LsSpan text)
{
    if (!ls_span_starts_with(text, FENCE))
        return text;
    const char *end = ls_span_end(text);
    const char *start = ls_skip_space(ls_span_end(ls_line_at(text.start, end)), end);
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    bool closed =
        end - start >= (ptrdiff_t)strlen(FENCE) && memcmp(end - strlen(FENCE), FENCE, strlen(FENCE)) == 0;
    return closed ? ls_span_between(start, end - strlen(FENCE)) : text;
}

static bool read_text(LsSource *source, LsSpan bytes, const char *encoding, GError **error)
{
    if (bytes.length == 0)
        return ls_fail(error, LS_ERROR_INVALID, "the file is empty");
    const char *advice = ls_foreign_file(bytes);
    if (advice)
        return ls_fail(error, LS_ERROR_INVALID, "%s", advice);
    g_autoptr(GBytes) decoded =
        encoding ? decode_as_named(bytes, encoding, error) : decode_as_declared(bytes, error);
    if (!decoded)
        return false;
    LsSpan text = span_of(decoded);
    if (text.length == 0)
        return ls_fail(error, LS_ERROR_INVALID, "the file is empty");
    size_t mark = ls_span_starts_with(text, LS_BOM) ? strlen(LS_BOM) : 0;
    source->text = without_fence(
        ls_span_between(ls_skip_space(text.start + mark, ls_span_end(text)), ls_span_end(text)));
    source->counted = text.start;
    source->line = 1;
    source->dates_surveyed = false;
    for (size_t i = 0; source->text.length > 0 && i < G_N_ELEMENTS(readers); i++) {
        source->read = readers[i];
        if (source->read(source))
            return true;
    }
    return ls_fail(
        error, LS_ERROR_INVALID,
        "not an export that lifestream knows: it reads bookmark HTML, CSV, JSON and lists of URLs, in "
        "UTF-8 unless the file declares its encoding or you name it (such as utf-16)");
}

/* What belongs to an entry that another file lists, and what a Mac adds to every archive. */
static bool is_attachment(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    guint count = g_strv_length(parts);
    const char *folder = count > 1 ? parts[count - 2] : "";
    return count == 0 || parts[count - 1][0] == '.' ||
           (g_str_equal(folder, "content") && g_str_has_suffix(path, ".html")) ||
           (g_str_equal(folder, "highlights") && g_str_has_suffix(path, ".md"));
}

static bool read_archive(LsSource *source, LsSpan bytes, const char *encoding, GError **error)
{
    g_autoptr(LsArchive) archive = source->archive = ls_archive_open(bytes, error);
    if (!archive)
        return false;
    const char *advice = ls_foreign_archive(archive);
    if (advice)
        return ls_fail(error, LS_ERROR_INVALID, "%s", advice);
    bool is_readeck = ls_readeck_survey(source);
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func((GDestroyNotify)ls_import_row_free);
    bool known = false;
    const GPtrArray *names = ls_archive_names(archive);
    for (guint i = 0; i < names->len && !source->stopped; i++) {
        source->file = names->pdata[i];
        source->file_index = i;
        if (is_attachment(source->file) || (is_readeck && !g_str_has_suffix(source->file, "/info.json")))
            continue;
        g_autoptr(GError) failure = NULL;
        g_autoptr(GBytes) member = ls_archive_read(archive, source->file, &failure);
        if (member && read_text(source, span_of(member), encoding, &failure)) {
            known = true;
            continue;
        }
        LsImportRow *row = ls_import_row_new();
        row->file = g_strdup(source->file);
        row->progress = 1;
        ls_import_refuse(row, failure->message);
        g_ptr_array_add(unread, row);
    }
    for (guint i = 0; known && i < unread->len && !source->stopped; i++)
        source->stopped = !source->handle(g_steal_pointer(&unread->pdata[i]), source->data);
    return known || ls_fail(error, LS_ERROR_INVALID, "the archive holds no export that lifestream knows");
}

static bool read_file(LsSource *source, LsSpan bytes, const char *encoding, GError **error)
{
    if (ls_span_starts_with(bytes, LS_ZIP_SIGNATURE))
        return read_archive(source, bytes, encoding, error);
    if (!ls_span_starts_with(bytes, LS_MOZLZ4_SIGNATURE))
        return read_text(source, bytes, encoding, error);
    g_autoptr(GBytes) unpacked = ls_mozlz4_unpack(bytes, error);
    return unpacked && read_text(source, span_of(unpacked), NULL, error);
}

bool ls_import_read(const char *start, size_t length, const char *encoding, LsImportRowHandler handle,
                    void *data, GError **error)
{
    g_autoptr(json_t) named = json_object();
    LsSource source = { .handle = handle, .data = data, .named = named };
    bool known = read_file(&source, (LsSpan){ start, length }, encoding, error);
    json_decref(source.left_out);
    json_decref(source.searches);
    return known;
}

#include "import/read/listens.h"

#include "common/error.h"
#include "common/text.h"
#include "import/read/slice.h"
#include "subjects/listen/listenbrainz.h"

/* The first records may be the broken ones. */
#define RECORDS_TRIED 5
/* Ten times what ListenBrainz takes. It also bounds the look at a file that is something else. */
#define MAX_LISTEN_BYTES ((size_t)100 * 1024)

typedef struct {
    LsSpan rest;
    bool by_line;
} Records;

typedef struct {
    LsListenHandler handle;
    void *data;
} Reader;

static Records find_records(LsSpan text)
{
    const char *end = ls_span_end(text);
    size_t mark = ls_span_starts_with(text, LS_BOM) ? strlen(LS_BOM) : 0;
    text = ls_span_between(ls_skip_space(text.start + mark, end), end);
    if (ls_span_starts_with(text, "["))
        return (Records){ ls_slice_items(text) };
    LsSpan head = { text.start, MIN(text.length, MAX_LISTEN_BYTES) };
    LsSpan page = ls_slice_member(ls_slice_member(head, "payload"), "listens");
    if (page.length > 0)
        return (Records){ ls_slice_items(ls_span_between(page.start, end)) };
    return (Records){ text, .by_line = true };
}

static json_t *parse(LsSpan text, GError **error)
{
    if (text.length <= MAX_LISTEN_BYTES)
        return ls_slice_parse(text, (LsSpan){ 0 }, error);
    ls_fail(error, LS_ERROR_TOO_LARGE, "larger than %zu KiB", MAX_LISTEN_BYTES / 1024);
    return NULL;
}

bool ls_listens_are_in(const char *start, size_t length)
{
    if (length == 0)
        return false;
    Records records = find_records((LsSpan){ start, MIN(length, RECORDS_TRIED * MAX_LISTEN_BYTES) });
    LsSpan span;
    for (int i = 0; i < RECORDS_TRIED && ls_slice_next_record(&records.rest, &span, records.by_line); i++) {
        g_autoptr(json_t) record = parse(span, NULL);
        if (ls_listenbrainz_is_listen(record))
            return true;
    }
    return false;
}

/* Why an array's reading ended before the end of the file, or NULL. @rest follows its last record. */
static const char *problem_with_end(LsSpan rest)
{
    if (!ls_span_starts_with(rest, "]"))
        return "the list breaks off here, so the file may be incomplete";
    const char *end = ls_span_end(rest);
    const char *next = ls_skip_space(rest.start + 1, end);
    return next < end && *next == '[' ? "another list begins here: import it as a file of its own" : NULL;
}

static bool read_text(const Reader *reader, LsSpan text, const char *file, GError **error)
{
    Records records = find_records(text);
    guint number = 1;
    for (LsSpan span; ls_slice_next_record(&records.rest, &span, records.by_line); number++) {
        g_autoptr(GError) problem = NULL;
        g_autoptr(json_t) record = parse(span, &problem);
        const LsExportedListen listen = { file, number, record, problem ? problem->message : NULL };
        if (!reader->handle(&listen, reader->data, error))
            return false;
    }
    const char *problem = records.by_line ? NULL : problem_with_end(records.rest);
    return !problem ||
           reader->handle(&(LsExportedListen){ file, number, NULL, problem }, reader->data, error);
}

static bool refuse(GError **error)
{
    return ls_fail(
        error, LS_ERROR_INVALID,
        "it holds no listens: lifestream reads ListenBrainz's exports, as ZIP, JSON or JSON Lines");
}

/* Beside the listens it has the user's name, likes and pins. */
static bool read_archive(const Reader *reader, LsSpan bytes, GError **error)
{
    g_autoptr(LsArchive) archive = ls_archive_open(bytes, error);
    if (!archive)
        return false;
    const GPtrArray *names = ls_archive_names(archive);
    bool has_listens = false;
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GBytes) member = ls_archive_read(archive, names->pdata[i], error);
        if (!member)
            return false;
        LsSpan text;
        text.start = g_bytes_get_data(member, &text.length);
        if (!ls_listens_is_month(names->pdata[i]) && !ls_listens_are_in(text.start, text.length))
            continue;
        has_listens = true;
        if (text.length > 0 && !read_text(reader, text, names->pdata[i], error))
            return false;
    }
    return has_listens || refuse(error);
}

bool ls_listens_is_month(const char *path)
{
    return g_str_has_suffix(path, ".jsonl") && g_regex_match_simple("(^|/)listens/\\d+/\\d+\\.", path, 0, 0);
}

bool ls_listens_read(const char *start, size_t length, LsListenHandler handle, void *data, GError **error)
{
    const LsSpan bytes = { start, length };
    const Reader reader = { handle, data };
    if (ls_span_starts_with(bytes, LS_ZIP_SIGNATURE))
        return read_archive(&reader, bytes, error);
    return ls_listens_are_in(start, length) ? read_text(&reader, bytes, NULL, error) : refuse(error);
}

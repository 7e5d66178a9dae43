/* One text that is being read, and the readers that may know it. */
#pragma once

#include "import/read/archive.h"
#include "import/read/read.h"

#include <string.h>

#define LS_IMPORT_MAX_FOLDER_DEPTH 64
#define LS_IMPORT_MAX_ITEM_BYTES ((size_t)16 << 20) /* of a format that holds no articles */
#define LS_IMPORT_NOT_UTF8 "not UTF-8: name the file's encoding, such as windows-1252"

typedef struct LsSource LsSource;
struct LsSource {
    LsSpan text;
    bool (*read)(LsSource *source); /* the reader that is at work on it */
    LsArchive *archive;             /* that it came from, or NULL */
    const char *file;               /* its name in there */
    guint file_index;
    const char *format; /* set by the reader that knows it */
    LsImportRowHandler handle;
    void *data;
    bool stopped; /* by the handler */

    const char *counted; /* how far the lines have been */
    guint line;

    bool dates_surveyed;
    LsDateOrder date_order;

    json_t *named;    /* {kind: {name: true}} of all that was left out */
    json_t *left_out; /* for the next row to carry */
    json_t *searches; /* the same */
};

/* Takes @row, which began @at that place in the text. False once the reading is to stop. */
bool ls_source_emit(LsSource *source, LsImportRow *row, const char *at);
bool ls_source_refuse(LsSource *source, const char *reason, const char *at);

/* Has the report name something that holds data and is not used. @kind is a plural, such as "columns". */
void ls_source_leave_out(LsSource *source, const char *kind, const char *name);

/* Emits a refusal and returns false if @item is too large to be read. */
bool ls_source_fits(LsSource *source, LsSpan item);

/* Each returns false, having emitted nothing, if the text is not in its format. */
bool ls_read_json(LsSource *source);
bool ls_read_netscape(LsSource *source);
bool ls_read_pocket_html(LsSource *source);
bool ls_read_csv(LsSource *source);
bool ls_read_url_list(LsSource *source);

/* These get a JSON object. */
bool ls_read_browser_json(LsSource *source);
bool ls_read_karakeep(LsSource *source);
bool ls_read_linkwarden(LsSource *source);

/* Whether the source's archive is Readeck's. If so, says what of it is left out. */
bool ls_readeck_survey(LsSource *source);

/* The file at @path from the source's own folder in its archive, as UTF-8; NULL if it is missing or empty. */
char *ls_source_attachment(const LsSource *source, const char *path, LsImportRow *row);

static inline const char *ls_span_end(LsSpan span)
{
    return span.start + span.length;
}

static inline LsSpan ls_span_between(const char *start, const char *end)
{
    return (LsSpan){ start, (size_t)(end - start) };
}

static inline const char *ls_skip_space(const char *at, const char *end)
{
    while (at < end && g_ascii_isspace(*at))
        at++;
    return at;
}

/* In any case of ASCII letters. */
static inline bool ls_span_starts_with(LsSpan span, const char *prefix)
{
    return span.length >= strlen(prefix) && g_ascii_strncasecmp(span.start, prefix, strlen(prefix)) == 0;
}

static inline bool ls_span_starts_with_url(LsSpan span)
{
    return ls_span_starts_with(span, "http://") || ls_span_starts_with(span, "https://");
}

static inline LsSpan ls_span_of(const char *text)
{
    return (LsSpan){ text, strlen(text) };
}

/* The line that starts @at, with its CR or LF. */
LsSpan ls_line_at(const char *at, const char *end);

/* As much of the start as it takes to tell a format. */
LsSpan ls_source_head(const LsSource *source);

/* One text that is being read, and the readers that may know it. */
#pragma once

#include "services/ingest/import/read/archive.h"
#include "services/ingest/import/read/read.h"

#include <string.h>

#define LS_IMPORT_MAX_FOLDER_DEPTH 64
#define LS_IMPORT_MAX_ITEM_BYTES ((size_t)16 << 20) /* of a format that holds no articles */
#define LS_IMPORT_NOT_UTF8 "not UTF-8: name the file's encoding, such as windows-1252"

typedef struct {
    LsSpan text;
    LsArchive *archive; /* that it came from, or NULL */
    const char *file;   /* its name in there */
    guint file_index;
    const char *format; /* set by the reader that knows it */
    LsImportRowHandler handle;
    void *data;
    bool stopped; /* by the handler */

    const char *counted; /* how far the lines have been */
    guint line;
} LsSource;

/* Takes @row, which began @at that place in the text. False once the reading is to stop. */
bool ls_source_emit(LsSource *source, LsImportRow *row, const char *at);
bool ls_source_refuse(LsSource *source, const char *reason, const char *at);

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

/* The line that starts @at, with its CR or LF. */
LsSpan ls_line_at(const char *at, const char *end);

/* As much of the start as it takes to tell a format. */
LsSpan ls_source_head(const LsSource *source);

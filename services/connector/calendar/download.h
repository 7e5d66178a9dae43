/* Getting a calendar. No error quotes its address, or anything that the server said. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GBytes *body; /* NULL if it has not changed */
    char *etag;   /* these two may be NULL */
    char *modified;
    GTimeSpan pause; /* for which the server should be left alone, even after a failure */
} LsDownload;

/* Blocks. With an @earlier download, asks only for what is newer. */
bool ls_calendar_download(const char *url, const LsDownload *earlier, LsDownload *download, GError **error);

void ls_download_clear(LsDownload *download);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsDownload, ls_download_clear)

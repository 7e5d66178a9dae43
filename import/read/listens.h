/* ListenBrainz's exports: an array of listens, listens on a line each, a ZIP with a file of those for each
 * month, or a page of its API. */
#pragma once

#include "common/json.h"

typedef struct {
    const char *file;     /* within the archive, or NULL */
    guint number;         /* within the file, from 1 */
    const json_t *record; /* NULL if it cannot be read */
    const char *problem;  /* why not */
} LsExportedListen;

/* Returns false, with @error set, to end the reading. */
typedef bool (*LsListenHandler)(const LsExportedListen *listen, void *data, GError **error);

/* Fails, before any call of @handle, if the bytes are no such export. */
bool ls_listens_read(const char *start, size_t length, LsListenHandler handle, void *data, GError **error);

/* Whether one of the first records of the text is a listen. */
bool ls_listens_are_in(const char *start, size_t length);

/* Whether @path, in an archive, is named as an export names a month's listens. */
bool ls_listens_is_month(const char *path);

/* The pictures and uploads that go along with an export. */
#pragma once

#include "common/json.h"

/* Where the export has the picture that a reading copy knows by @address, or NULL. The caller frees that. */
typedef char *(*LsPlacePicture)(const char *address, void *data);

/* "files/", the start of the SHA-256 of @file, which is one of an entry's `files`, and a suffix. */
char *ls_export_file_path(const json_t *file);

/* The one of its `files` that the entry is, or NULL. */
json_t *ls_export_upload(const json_t *entry);

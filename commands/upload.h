/* Uploading a file as an entry of the library. */
#pragma once

#include "commands/write.h"
#include "common/event-files.h"

/* What of @given is kept as a file's name: the last part of a path, without control characters. */
char *ls_upload_name(const char *given, GError **error);

/* Puts all of the regular file @fd in the store, which blocks. Free the result with g_free(); it points to
 * @name. */
LsFile *ls_upload_store(int fd, const char *name, GError **error);

/* @payload, which it changes, is that of a link.uploaded but for the @file, which has just been stored. */
bool ls_command_add_file(LsWrite *write, const LsFile *file, json_t *payload, GError **error);

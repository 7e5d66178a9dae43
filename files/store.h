/* The installation's files, each named by the SHA-256 of its bytes, where LIFESTREAM_FILES says.
 *
 * To keep a file, store it and then publish an event that holds the message which storing returned. From the
 * one to the other the file is held, so that no `forget` takes it away; files/holds.h says how. Each
 * message that is published ends one hold.
 *
 * Any thread may make these calls, and all but the first block. LS_ERROR_TRANSIENT says that the store is
 * away or full, and LS_ERROR_FAILED that there is none or that it refuses us. */
#pragma once

#include "common/event-files.h"

#define LS_FILE_MAX_BYTES (200 * 1024 * 1024)

/* False if the installation has no store. What can do without files then does. */
bool ls_files_are_kept(void);

/* Whether files that nobody waits for should wait, so that the disk keeps room for saves. */
bool ls_files_nearly_full(void);

/* Stores bytes durably. The result has sha256, size, media_type and role; free it with g_free(). Its other
 * fields are the caller's to set, and to free. LS_ERROR_TOO_LARGE past LS_FILE_MAX_BYTES. */
LsFile *ls_files_put(const void *bytes, size_t length, const char *media_type, const char *role,
                     GError **error);

/* The same for all that the file @fd holds; -1 is an empty one. */
LsFile *ls_files_put_descriptor(int fd, const char *media_type, const char *role, GError **error);

/* The same for a main loop, from which it calls @done later. That takes @file, which is NULL on an error. */
typedef void (*LsFileStored)(LsFile *file, const GError *error, void *data);
void ls_files_put_later(GBytes *bytes, const char *media_type, const char *role, LsFileStored done,
                        void *data);

/* Runs any @work that blocks in a thread, and then @done from the main loop. */
void ls_files_offload(void (*work)(void *data), void (*done)(void *data), void *data);

/* Holds a file that an earlier event names, in place of storing it again; LS_ERROR_NOT_FOUND if it has gone.
 */
bool ls_files_reuse(const char *sha256, GError **error);

/* Says that no event will name what was stored or reused after all. Does not block. */
void ls_files_abandon(const char *sha256);

/* A whole file, mapped into memory. LS_ERROR_NOT_FOUND if it is missing or damaged. */
GBytes *ls_files_read(const char *sha256, GError **error);

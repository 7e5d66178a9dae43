/* A file on its way into a place: its name is known only once all its bytes are. */
#pragma once

#include "files/hash.h"

#define LS_SPOOL_PREFIX "lifestream-"

typedef struct {
    int fd;
    char *path; /* NULL if it has none, or none that is still ours to remove */
    guint64 size;
    LsHash *hash;
} LsSpool;

LsSpool *ls_spool_new(const char *folder, GError **error);

/* One in the folder for temporary files, which goes with the process. */
LsSpool *ls_spool_new_unnamed(GError **error);

/* An LsByteSink. */
bool ls_spool_add(const void *bytes, size_t length, void *spool, GError **error);
void ls_spool_free(LsSpool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsSpool, ls_spool_free)

GBytes *ls_map_descriptor(int fd, GError **error);

/* Reports errno as the reason why we cannot @verb @path, and returns false. */
bool ls_fail_disk(GError **error, const char *verb, const char *path);

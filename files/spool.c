#include "files/spool.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool ls_fail_disk(GError **error, const char *verb, const char *path)
{
    int cause = errno;
    bool may_pass = cause == ENOSPC || cause == EDQUOT || cause == EMFILE || cause == ENFILE;
    return ls_fail(error, may_pass ? LS_ERROR_TRANSIENT : LS_ERROR_FAILED, "cannot %s %s: %s", verb, path,
                   g_strerror(cause));
}

LsSpool *ls_spool_new(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, LS_SPOOL_PREFIX "XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) {
        ls_fail_disk(error, "write in", folder);
        return NULL;
    }
    LsSpool *spool = g_new(LsSpool, 1);
    *spool = (LsSpool){ .fd = fd, .path = g_steal_pointer(&path), .hash = ls_hash_new() };
    return spool;
}

LsSpool *ls_spool_new_unnamed(GError **error)
{
    LsSpool *spool = ls_spool_new(g_get_tmp_dir(), error);
    if (spool) {
        unlink(spool->path);
        g_clear_pointer(&spool->path, g_free);
    }
    return spool;
}

bool ls_spool_add(const void *bytes, size_t length, void *data, GError **error)
{
    LsSpool *spool = data;
    for (size_t done = 0; done < length;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(spool->fd, (const char *)bytes + done, length - done));
        if (written < 0)
            return ls_fail_disk(error, "write", spool->path ? spool->path : "a temporary file");
        done += (size_t)written;
    }
    ls_hash_add(spool->hash, bytes, length);
    spool->size += length;
    return true;
}

void ls_spool_free(LsSpool *spool)
{
    if (!spool)
        return;
    if (spool->path)
        unlink(spool->path);
    close(spool->fd);
    EVP_MD_CTX_free(spool->hash);
    g_free(spool->path);
    g_free(spool);
}

GBytes *ls_map_descriptor(int fd, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(fd, FALSE, &cause);
    if (!mapped)
        ls_fail(error, LS_ERROR_FAILED, "%s", cause->message);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

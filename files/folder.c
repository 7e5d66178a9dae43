/* A folder as a place. A key is a path in it. */
#include "common/error.h"
#include "files/place.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define BLOCK_BYTES (64 * 1024)
#define RESERVED_BYTES (1024ULL * 1024 * 1024)

static char *path_of(const LsPlace *place, const char *key)
{
    return g_build_filename(place->name, key, NULL);
}

static bool sync_folder_of(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = (fd >= 0 && fsync(fd) == 0) || ls_fail_disk(error, "sync", folder);
    if (fd >= 0)
        close(fd);
    return synced;
}

static bool make_folder_of(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, F_OK) == 0)
        return true;
    return (errno != ENOENT || make_folder_of(folder, error)) &&
           (mkdir(folder, 0700) == 0 || errno == EEXIST || ls_fail_disk(error, "create", folder)) &&
           sync_folder_of(folder, error);
}

static bool fail_reading(const LsPlace *place, const char *key, GError **error)
{
    if (errno == ENOENT)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "%s is missing from %s", key, place->name);
    int cause = errno;
    g_autofree char *path = path_of(place, key);
    errno = cause;
    return ls_fail_disk(error, "read", path);
}

/* Whether less than the reserve divided by @part is free. A small disk's reserve is a tenth of it. */
static bool is_short_of_room(const LsPlace *place, unsigned part)
{
    g_autofree char *parent = g_path_get_dirname(place->name);
    struct statvfs disk;
    if (statvfs(place->name, &disk) != 0 && statvfs(parent, &disk) != 0)
        return false;
    return (guint64)disk.f_bavail * disk.f_frsize <
           MIN(RESERVED_BYTES, (guint64)disk.f_blocks * disk.f_frsize / 10) / part;
}

static bool nearly_full(LsPlace *place)
{
    return is_short_of_room(place, 1);
}

static LsSpool *spool_in_folder(LsPlace *place, GError **error)
{
    g_autofree char *any = path_of(place, LS_SPOOL_FOLDER "any");
    g_autofree char *folder = g_path_get_dirname(any);
    return make_folder_of(any, error) ? ls_spool_new(folder, error) : NULL;
}

static bool put(LsPlace *place, const char *key, LsSpool *spool, GError **error)
{
    g_autofree char *path = path_of(place, key);
    /* The log may be on the same disk, and matters more. */
    if (is_short_of_room(place, 4))
        return ls_fail(error, LS_ERROR_TRANSIENT, "the disk of %s is too full for another file", place->name);
    if (!make_folder_of(path, error))
        return false;
    if (fsync(spool->fd) != 0 || rename(spool->path, path) != 0)
        return ls_fail_disk(error, "write", path);
    g_clear_pointer(&spool->path, g_free);
    return sync_folder_of(path, error);
}

static bool mark(LsPlace *place, const char *key, GError **error)
{
    g_autofree char *path = path_of(place, key);
    if (!make_folder_of(path, error))
        return false;
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    return (fd >= 0 && close(fd) == 0) || ls_fail_disk(error, "write", path);
}

static bool stat_key(LsPlace *place, const char *key, LsObject *object, GError **error)
{
    g_autofree char *path = path_of(place, key);
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_reading(place, key, error);
    *object = (LsObject){ key, (guint64)status.st_size,
                          status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000 };
    return true;
}

static int open_key(LsPlace *place, const char *key, GError **error)
{
    g_autofree char *path = path_of(place, key);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        fail_reading(place, key, error);
    return fd;
}

static bool read_key(LsPlace *place, const char *key, guint64 offset, guint64 length, LsByteSink sink,
                     void *data, GError **error)
{
    int fd = open_key(place, key, error);
    if (fd < 0)
        return false;
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    bool fine = true;
    for (ssize_t got = 1; fine && got > 0 && length > 0; offset += (guint64)got, length -= (guint64)got) {
        got = TEMP_FAILURE_RETRY(pread(fd, block, MIN(length, BLOCK_BYTES), (off_t)offset));
        fine = got < 0 ? fail_reading(place, key, error) : sink(block, (size_t)got, data, error);
    }
    close(fd);
    return fine;
}

static bool remove_key(LsPlace *place, const char *key, GError **error)
{
    g_autofree char *path = path_of(place, key);
    if (unlink(path) != 0)
        return errno == ENOENT || ls_fail_disk(error, "remove", path);
    /* A marker that a power cut brings back only expires. */
    return g_str_has_prefix(key, LS_HOLDS_FOLDER) || sync_folder_of(path, error);
}

static bool list(LsPlace *place, const char *prefix, LsObjectSink sink, void *data, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(prefix);
    g_autofree char *path = path_of(place, folder);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) entries = g_dir_open(path, 0, &cause);
    if (!entries)
        return cause->code == G_FILE_ERROR_NOENT || ls_fail(error, LS_ERROR_FAILED, "%s", cause->message);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *key = g_build_filename(folder, name, NULL);
        LsObject object;
        if (g_str_has_prefix(key, prefix) && stat_key(place, key, &object, NULL) &&
            !sink(&object, data, error))
            return false;
    }
    return true;
}

LsPlace *ls_folder_new(const char *path)
{
    LsPlace *place = g_new(LsPlace, 1);
    *place = (LsPlace){
        .name = g_canonicalize_filename(path, NULL),
        .spool = spool_in_folder,
        .put = put,
        .mark = mark,
        .stat = stat_key,
        .read = read_key,
        .remove = remove_key,
        .list = list,
        .open = open_key,
        .nearly_full = nearly_full,
    };
    return place;
}

#include "files/store.h"

#include "common/errand.h"
#include "common/error.h"
#include "common/stream.h"
#include "files/holds.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define THREADS 8
#define BLOCK_BYTES (64 * 1024)

bool ls_files_are_kept(void)
{
    return ls_files_place(NULL) != NULL;
}

bool ls_files_nearly_full(void)
{
    LsPlace *place = ls_files_place(NULL);
    return place && place->nearly_full && place->nearly_full(place);
}

static bool add_bytes(LsSpool *spool, const void *bytes, size_t length, GError **error)
{
    if (length > LS_FILE_MAX_BYTES - spool->size)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "a file may take up to %d MiB", LS_FILE_MAX_BYTES >> 20);
    return ls_spool_add(bytes, length, spool, error);
}

/* One allocation, with its texts after it. */
static LsFile *describe(const LsDigest *digest, guint64 size, const char *media_type, const char *role)
{
    LsFile *file = g_malloc(sizeof *file + sizeof *digest + strlen(media_type) + 1 + strlen(role) + 1);
    ls__stored_file__init(file);
    file->size = (guint32)size;
    file->sha256 = (char *)(file + 1);
    file->media_type = g_stpcpy(file->sha256, digest->text) + 1;
    file->role = g_stpcpy(file->media_type, media_type) + 1;
    g_stpcpy(file->role, role);
    return file;
}

static void release_named(const char *sha256)
{
    ls_hold_release(sha256, true);
}

static bool hold(LsPlace *place, const char *sha256, GError **error)
{
    ls_stream_watch_files(release_named);
    return ls_hold_take(place, sha256, error);
}

/* A file that is there already is written again, which mends it if it was damaged. */
static bool put_held(LsPlace *place, const char *sha256, LsSpool *spool, GError **error)
{
    LsKey key = ls_file_key(sha256);
    g_autoptr(GError) absence = NULL;
    if (!place->stat(place, key.text, &(LsObject){ 0 }, &absence) && absence->code != LS_ERROR_NOT_FOUND) {
        g_propagate_error(error, g_steal_pointer(&absence));
        return false;
    }
    return (!absence || ls_hold_note_new(place, sha256, error)) && place->put(place, key.text, spool, error);
}

static LsFile *keep_spool(LsPlace *place, LsSpool *spool, const char *media_type, const char *role,
                          GError **error)
{
    LsDigest digest = ls_hash_digest(spool->hash);
    if (!hold(place, digest.text, error))
        return NULL;
    if (!put_held(place, digest.text, spool, error)) {
        ls_files_abandon(digest.text);
        return NULL;
    }
    return describe(&digest, spool->size, media_type, role);
}

LsFile *ls_files_put(const void *bytes, size_t length, const char *media_type, const char *role,
                     GError **error)
{
    LsPlace *place = ls_files_place(error);
    g_autoptr(LsSpool) spool = place ? place->spool(place, error) : NULL;
    if (!spool || !add_bytes(spool, bytes, length, error))
        return NULL;
    return keep_spool(place, spool, media_type, role, error);
}

LsFile *ls_files_put_descriptor(int fd, const char *media_type, const char *role, GError **error)
{
    LsPlace *place = ls_files_place(error);
    g_autoptr(LsSpool) spool = place ? place->spool(place, error) : NULL;
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    while (spool) {
        ssize_t got = fd < 0 ? 0 : TEMP_FAILURE_RETRY(pread(fd, block, BLOCK_BYTES, (off_t)spool->size));
        if (got == 0)
            return keep_spool(place, spool, media_type, role, error);
        if (got < 0 ? !ls_fail_disk(error, "read", "a temporary file")
                    : !add_bytes(spool, block, (size_t)got, error))
            break;
    }
    return NULL;
}

bool ls_files_reuse(const char *sha256, GError **error)
{
    LsPlace *place = ls_files_place(error);
    if (!place || !hold(place, sha256, error))
        return false;
    bool present = place->stat(place, ls_file_key(sha256).text, &(LsObject){ 0 }, error);
    if (!present)
        ls_files_abandon(sha256);
    return present;
}

void ls_files_abandon(const char *sha256)
{
    ls_hold_release(sha256, false);
}

GBytes *ls_files_read(const char *sha256, GError **error)
{
    LsPlace *place = ls_files_place(error);
    return place ? ls_place_map(place, sha256, error) : NULL;
}

void ls_files_offload(void (*work)(void *data), void (*done)(void *data), void *data)
{
    static LsErrandPool pool = { THREADS };
    ls_errand_run(&pool, (LsErrand){ work, done, data });
}

typedef struct {
    GBytes *bytes;
    char *media_type;
    char *role;
    LsFileStored done;
    void *data;
    LsFile *file;
    GError *error;
} Putting;

static void put_now(void *data)
{
    Putting *putting = data;
    putting->file = ls_files_put(g_bytes_get_data(putting->bytes, NULL), g_bytes_get_size(putting->bytes),
                                 putting->media_type, putting->role, &putting->error);
}

static void report_put(void *data)
{
    g_autofree Putting *putting = data;
    putting->done(putting->file, putting->error, putting->data);
    g_clear_error(&putting->error);
    g_bytes_unref(putting->bytes);
    g_free(putting->media_type);
    g_free(putting->role);
}

void ls_files_put_later(GBytes *bytes, const char *media_type, const char *role, LsFileStored done,
                        void *data)
{
    Putting *putting = g_new(Putting, 1);
    *putting = (Putting){ g_bytes_ref(bytes), g_strdup(media_type), g_strdup(role), done, data };
    ls_files_offload(put_now, report_put, putting);
}

#include "files/place.h"

#include "common/config.h"
#include "common/error.h"
#include "common/event-files.h"

#include <string.h>
#include <unistd.h>

void ls_place_free(LsPlace *place)
{
    g_free(place->name);
    g_free(place);
}

static void *open_configured(void *unused)
{
    const char *location = ls_setting("LIFESTREAM_FILES");
    if (!location)
        return NULL;
    return g_str_has_prefix(location, LS_S3_SCHEME) ? ls_bucket_new(location) : ls_folder_new(location);
}

LsPlace *ls_files_place(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    LsPlace *place = g_once(&once, open_configured, NULL);
    if (!place)
        ls_fail(error, LS_ERROR_FAILED, "this installation keeps no files: LIFESTREAM_FILES is not set");
    return place;
}

LsKey ls_file_key(const char *sha256)
{
    g_assert(ls_is_sha256(sha256));
    LsKey key;
    g_snprintf(key.text, sizeof key.text, "%.2s/%s", sha256, sha256);
    return key;
}

typedef struct {
    LsHash *hash;
    LsByteSink sink;
    void *data;
} Checking;

static bool hash_and_pass(const void *bytes, size_t length, void *data, GError **error)
{
    Checking *checking = data;
    ls_hash_add(checking->hash, bytes, length);
    return !checking->sink || checking->sink(bytes, length, checking->data, error);
}

bool ls_place_read_checked(LsPlace *place, const char *sha256, LsByteSink sink, void *data, GError **error)
{
    g_autoptr(LsHash) hash = ls_hash_new();
    if (!place->read(place, ls_file_key(sha256).text, 0, G_MAXUINT64, hash_and_pass,
                     &(Checking){ hash, sink, data }, error))
        return false;
    return g_str_equal(ls_hash_digest(hash).text, sha256) ||
           ls_fail(error, LS_ERROR_NOT_FOUND, "the file %s in %s is damaged", sha256, place->name);
}

GBytes *ls_place_map(LsPlace *place, const char *sha256, GError **error)
{
    if (!place->open) {
        g_autoptr(LsSpool) copy = ls_spool_new_unnamed(error);
        return copy && ls_place_read_checked(place, sha256, ls_spool_add, copy, error)
                   ? ls_map_descriptor(copy->fd, error)
                   : NULL;
    }
    int fd = ls_place_read_checked(place, sha256, NULL, NULL, error)
                 ? place->open(place, ls_file_key(sha256).text, error)
                 : -1;
    if (fd < 0)
        return NULL;
    GBytes *bytes = ls_map_descriptor(fd, error);
    close(fd);
    return bytes;
}

typedef struct {
    LsObjectSink sink;
    void *data;
} Listing;

static bool pass_if_file(const LsObject *object, void *data, GError **error)
{
    const Listing *listing = data;
    const char *name = object->key + strlen("00/");
    return !ls_is_sha256(name) || !g_str_equal(ls_file_key(name).text, object->key) ||
           listing->sink(object, listing->data, error);
}

bool ls_place_list_files(LsPlace *place, LsObjectSink sink, void *data, GError **error)
{
    for (unsigned first = 0; first <= G_MAXUINT8; first++) {
        char folder[4];
        g_snprintf(folder, sizeof folder, "%02x/", first);
        if (!place->list(place, folder, pass_if_file, &(Listing){ sink, data }, error))
            return false;
    }
    return true;
}

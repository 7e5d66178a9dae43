#include "files/place.h"

#include "common/config.h"
#include "common/error.h"
#include "common/event-files.h"

void ls_place_free(LsPlace *place)
{
    g_free(place->name);
    g_free(place);
}

static void *open_configured(void *unused)
{
    const char *location = ls_setting("LIFESTREAM_FILES");
    return location ? ls_folder_new(location) : NULL;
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

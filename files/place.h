/* A place that keeps bytes under keys: a folder, or a bucket. A key is a folder's name, a slash and a name.
 * Any thread may make the calls, which block. A key that is not there is LS_ERROR_NOT_FOUND. */
#pragma once

#include "common/id.h"
#include "files/spool.h"

/* Beside the folders of the files, which are named by two hex digits. */
#define LS_HOLDS_FOLDER "holds/"
#define LS_SPOOL_FOLDER "incoming/"

typedef struct LsPlace LsPlace;

typedef struct {
    const char *key;
    guint64 size;
    gint64 written_at; /* by the place's own clock */
} LsObject;

/* Each returns false, with @error set, to stop. */
typedef bool (*LsByteSink)(const void *bytes, size_t length, void *data, GError **error);
typedef bool (*LsObjectSink)(const LsObject *object, void *data, GError **error);

struct LsPlace {
    char *name; /* for messages */
    LsSpool *(*spool)(LsPlace *place, GError **error);
    /* Durably and at once, over whatever was there. */
    bool (*put)(LsPlace *place, const char *key, LsSpool *spool, GError **error);
    /* Writes an empty object, which need not outlast a power cut. */
    bool (*mark)(LsPlace *place, const char *key, GError **error);
    bool (*stat)(LsPlace *place, const char *key, LsObject *object, GError **error);
    /* Up to @length bytes, which is not 0; G_MAXUINT64, from the start, is all. */
    bool (*read)(LsPlace *place, const char *key, guint64 offset, guint64 length, LsByteSink sink, void *data,
                 GError **error);
    /* Succeeds if it is gone already. */
    bool (*remove)(LsPlace *place, const char *key, GError **error);
    /* The objects of one folder whose keys begin with @prefix. */
    bool (*list)(LsPlace *place, const char *prefix, LsObjectSink sink, void *data, GError **error);

    /* Only a folder has these. */
    int (*open)(LsPlace *place, const char *key, GError **error);
    bool (*nearly_full)(LsPlace *place);
};

#define LS_S3_SCHEME "s3://"

/* Neither touches anything yet. A bucket's server and keys come from the settings. */
LsPlace *ls_folder_new(const char *path);
LsPlace *ls_bucket_new(const char *location);
void ls_place_free(LsPlace *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsPlace, ls_place_free)

/* @endpoint is NULL for Amazon. */
char *ls_s3_bucket_url(const char *bucket, const char *endpoint, const char *region);

/* The one that LIFESTREAM_FILES names. It is never freed. */
LsPlace *ls_files_place(GError **error);

typedef struct {
    char text[128];
} LsKey;

LsKey ls_file_key(const char *sha256);

/* Passes a whole file to @sink, which may be NULL, and then fails with LS_ERROR_NOT_FOUND if it is damaged.
 */
bool ls_place_read_checked(LsPlace *place, const char *sha256, LsByteSink sink, void *data, GError **error);

/* The same into mapped memory. */
GBytes *ls_place_map(LsPlace *place, const char *sha256, GError **error);

/* Gives @sink every file, and no marker or stranger. Its key ends in its SHA-256. */
bool ls_place_list_files(LsPlace *place, LsObjectSink sink, void *data, GError **error);

/* The files of the built-in model. Their checksums are pinned, since the log keeps vectors under the model's
 * name, and other weights would give other vectors. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_MODEL_NAME "all-MiniLM-L6-v2"
#define LS_MODEL_REPOSITORY "sentence-transformers/" LS_MODEL_NAME

typedef struct {
    const char *name;
    gint64 size;
    const char *sha256;
} LsModelFile;

enum {
    LS_MODEL_VOCABULARY,
    LS_MODEL_WEIGHTS,
    LS_MODEL_FILES
};
extern const LsModelFile ls_model_files[LS_MODEL_FILES];

/* Whether all are in @dir, whole or not. */
bool ls_model_is_in(const char *dir);

/* Whether @fd holds @file. A process reads a file for this only once, unless it changes. */
bool ls_model_file_matches(const LsModelFile *file, int fd);

/* A descriptor of @file in @dir, or -1 if it is missing or does not match. */
int ls_model_file_open(const LsModelFile *file, const char *dir, GError **error);

/* With pread(), as a mapped file that someone cuts short would kill the process. */
bool ls_model_file_read(int fd, gint64 offset, void *bytes, size_t size, GError **error);

#include "meaning/files.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_BYTES (64 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)

const LsModelFile ls_model_files[] = {
    [LS_MODEL_VOCABULARY] = { "vocab.txt", 231508,
                              "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3" },
    [LS_MODEL_WEIGHTS] = { "model.safetensors", 90868376,
                           "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db" },
};

static GMutex lock;
static struct stat last_matched[LS_MODEL_FILES];

bool ls_model_is_in(const char *dir)
{
    for (size_t i = 0; i < LS_MODEL_FILES; i++) {
        g_autofree char *path = g_build_filename(dir, ls_model_files[i].name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return false;
    }
    return true;
}

bool ls_model_file_read(int fd, gint64 offset, void *bytes, size_t size, GError **error)
{
    ssize_t got = pread(fd, bytes, size, offset);
    return got == (ssize_t)size || ls_fail(error, LS_ERROR_FAILED, "cannot read the model: %s",
                                           got < 0 ? g_strerror(errno) : "its file was cut short");
}

/* By OpenSSL, which unlike GLib uses the processor's instructions for it. */
static bool has_checksum(const LsModelFile *file, int fd)
{
    g_autoptr(EVP_MD_CTX) hash = EVP_MD_CTX_new();
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    EVP_DigestInit_ex(hash, EVP_sha256(), NULL);
    for (gint64 offset = 0; offset < file->size; offset += BLOCK_BYTES) {
        size_t size = (size_t)MIN(BLOCK_BYTES, file->size - offset);
        if (!ls_model_file_read(fd, offset, block, size, NULL))
            return false;
        EVP_DigestUpdate(hash, block, size);
    }
    guint8 digest[EVP_MAX_MD_SIZE];
    guint length = 0;
    EVP_DigestFinal_ex(hash, digest, &length);
    g_autoptr(GString) hex = g_string_new(NULL);
    for (guint i = 0; i < length; i++)
        g_string_append_printf(hex, "%02x", digest[i]);
    return g_str_equal(hex->str, file->sha256);
}

static bool is_unchanged(const struct stat *now, const struct stat *then)
{
    return now->st_dev == then->st_dev && now->st_ino == then->st_ino &&
           now->st_ctim.tv_sec == then->st_ctim.tv_sec && now->st_ctim.tv_nsec == then->st_ctim.tv_nsec;
}

bool ls_model_file_matches(const LsModelFile *file, int fd)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    struct stat *known = &last_matched[file - ls_model_files];
    struct stat now;
    if (fstat(fd, &now) != 0 || now.st_size != file->size ||
        !(is_unchanged(&now, known) || has_checksum(file, fd)))
        return false;
    *known = now;
    return true;
}

int ls_model_file_open(const LsModelFile *file, const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, file->name, NULL);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        ls_fail(error, LS_ERROR_FAILED, "cannot open %s: %s", path, g_strerror(errno));
    } else if (!ls_model_file_matches(file, fd)) {
        ls_fail(error, LS_ERROR_FAILED,
                "%s is damaged, or is not " LS_MODEL_NAME "'s; `lifestream model get` replaces it", path);
        close(fd);
        return -1;
    }
    return fd;
}

#include "cli/up/data-dir.h"

#include "common/error.h"
#include "common/id.h"
#include "common/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LEFTOVER_WAIT (30 * G_TIME_SPAN_SECOND)

char *ls_data_dir_default(void)
{
    const char *chosen = g_getenv("LIFESTREAM_DATA");
    if (!ls_is_empty(chosen))
        return g_canonicalize_filename(chosen, NULL);
    return g_build_filename(g_get_user_data_dir(), "lifestream", NULL);
}

char *ls_data_dir_resolve(const char *chosen)
{
    return ls_is_empty(chosen) ? ls_data_dir_default() : g_canonicalize_filename(chosen, NULL);
}

bool ls_fail_path(GError **error, const char *verb, const char *path)
{
    return ls_fail(error, LS_ERROR_FAILED, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

/* A record lock, unlike flock(), is never shared with a child, and it names its holder. */
static bool lock_against_other_up(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "up.lock", NULL);
    struct stat status;
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || fstat(fd, &status) != 0)
        return ls_fail_path(error, "open", path);

    struct flock lock = { .l_type = F_WRLCK };
    if (fcntl(fd, F_SETLK, &lock) != 0) {
        if ((errno != EAGAIN && errno != EACCES) || fcntl(fd, F_GETLK, &lock) != 0)
            return ls_fail_path(error, "lock", path);
        return ls_fail(error, LS_ERROR_FAILED, "lifestream is already running on %s, as process %d", dir,
                       lock.l_pid);
    }
    /* Root would leave files behind that the owner cannot use. */
    if (geteuid() == 0 && status.st_uid != 0)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "%s belongs to user %u; run `lifestream up` as that user",
                       dir, status.st_uid);
    return true;
}

static int lock_against_leftovers(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "children.lock", NULL);
    int fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        ls_fail_path(error, "open", path);
        return -1;
    }
    for (gint64 deadline = g_get_monotonic_time() + LEFTOVER_WAIT; g_get_monotonic_time() < deadline;) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            return fd;
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    close(fd);
    ls_fail(error, LS_ERROR_FAILED, "processes of an earlier run have not ended; `fuser -v %s` names them",
            path);
    return -1;
}

int ls_data_dir_claim(const char *dir, GError **error)
{
    if (g_mkdir_with_parents(dir, 0700) != 0) {
        ls_fail_path(error, "create", dir);
        return -1;
    }
    return lock_against_other_up(dir, error) ? lock_against_leftovers(dir, error) : -1;
}

bool ls_data_write(const char *dir, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

char *ls_data_read(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

char *ls_data_secret(const char *dir, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *kept = ls_data_read(dir, name);
        if (!ls_is_empty(kept))
            return g_steal_pointer(&kept);
        ls_fail(error, LS_ERROR_FAILED, "%s should hold a secret, but is empty or cannot be read", path);
        return NULL;
    }

    g_autofree char *secret = ls_secret_new();
    return ls_data_write(dir, name, secret, error) ? g_steal_pointer(&secret) : NULL;
}

#include "services/searcher/folder.h"

#include "common/config.h"
#include "common/error.h"
#include "services/searcher/index.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_SEARCHERS 64

/* NULL with errno set, to EWOULDBLOCK if another searcher has it. */
static LsFolder *lock_folder(int number, bool create)
{
    g_autofree char *path = g_strdup_printf("%s/%d", ls_setting("LIFESTREAM_INDEX_DIR"), number);
    if (create && g_mkdir_with_parents(path, 0700) != 0)
        return NULL;
    LsFolder *folder = g_new(LsFolder, 1);
    *folder = (LsFolder){ g_build_filename(path, "index", NULL), g_build_filename(path, "next", NULL),
                          g_build_filename(path, "lock", NULL) };
    folder->lock = open(folder->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (folder->lock >= 0 && flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return folder;
    int cause = errno;
    ls_folder_release(folder);
    errno = cause;
    return NULL;
}

LsFolder *ls_folder_claim(GError **error)
{
    LsFolder *folder = lock_folder(0, true);
    for (int number = 1; !folder && errno == EWOULDBLOCK && number < MOST_SEARCHERS; number++)
        folder = lock_folder(number, true);
    if (folder)
        ls_index_remove(folder->successor);
    else
        ls_fail(error, LS_ERROR_FAILED, "%s: %s", ls_setting("LIFESTREAM_INDEX_DIR"), g_strerror(errno));
    return folder;
}

void ls_folder_release(LsFolder *folder)
{
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->index);
    g_free(folder->successor);
    g_free(folder->lock_path);
    g_free(folder);
}

bool ls_folder_is_intact(const LsFolder *folder)
{
    struct stat held;
    struct stat named;
    return fstat(folder->lock, &held) == 0 && stat(folder->lock_path, &named) == 0 &&
           held.st_ino == named.st_ino;
}

void ls_folder_sweep(void)
{
    for (int number = 0; number < MOST_SEARCHERS; number++) {
        LsFolder *abandoned = lock_folder(number, false);
        if (!abandoned)
            continue;
        ls_index_remove(abandoned->index);
        ls_index_remove(abandoned->successor);
        ls_folder_release(abandoned);
    }
}

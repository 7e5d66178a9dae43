#include "cli/download.h"

#include "cli/client.h"
#include "cli/up/data-dir.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

bool ls_download_whole(const char *name, LsFileCheck check, void *data, GError **error)
{
    g_autofree char *partial = g_strconcat(name, ".partial-XXXXXX", NULL);
    int fd = g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0600);
    if (fd < 0)
        return ls_fail_path(error, "create", name);
    FILE *file = fdopen(fd, "w");
    bool whole = ls_client_download(file, error) && (fsync(fd) == 0 || ls_fail_path(error, "write", name)) &&
                 (!check || check(partial, data, error)) &&
                 (rename(partial, name) == 0 || ls_fail_path(error, "replace", name));
    fclose(file);
    if (!whole)
        unlink(partial);
    return whole;
}

#include "common/listener.h"

#include "common/config.h"
#include "common/error.h"

#include <errno.h>
#include <unistd.h>

int ls_listener_open(const char *listen_at, GError **error)
{
    struct sockaddr_storage address;
    if (!ls_listen_parse(listen_at, &address, error))
        return -1;
    int fd = socket(address.ss_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const int yes = 1;
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(fd, (struct sockaddr *)&address, sizeof address) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    ls_fail(error, LS_ERROR_FAILED, "cannot listen on %s: %s", listen_at, g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

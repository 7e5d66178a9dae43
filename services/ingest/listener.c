#include "services/ingest/listener.h"

#include "common/config.h"
#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdatomic.h>
#include <sys/resource.h>

#define LINGER_SECONDS 5
#define MAX_LINGERING 64

static atomic_int lingering;

int ls_listener_open(const char *listen_at, GError **error)
{
    /* The usual soft limit of 1,024 descriptors is lower than the limit on connections. */
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, MAX(files.rlim_cur, 8192));
    setrlimit(RLIMIT_NOFILE, &files);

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

static gboolean discard(int socket, GIOCondition condition, void *unused)
{
    ssize_t length = condition != 0 ? recv(socket, NULL, G_MAXINT, MSG_TRUNC | MSG_DONTWAIT) : 0;
    bool overdue = g_get_monotonic_time() >= g_source_get_ready_time(g_main_current_source());
    if (!overdue && (length > 0 || (length < 0 && errno == EAGAIN)))
        return G_SOURCE_CONTINUE;
    close(socket);
    lingering--;
    return G_SOURCE_REMOVE;
}

void ls_listener_linger(int socket)
{
    int kept = lingering < MAX_LINGERING ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (kept < 0)
        return;
    lingering++;
    g_autoptr(GSource) source = g_unix_fd_source_new(kept, G_IO_IN);
    g_source_set_callback(source, G_SOURCE_FUNC(discard), NULL, NULL);
    g_source_set_ready_time(source, g_get_monotonic_time() + LINGER_SECONDS * G_TIME_SPAN_SECOND);
    g_source_attach(source, NULL);
}

#include "services/ingest/unread-body.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/socket.h>

#define DISCARD_SECONDS 5
#define MAX_DISCARDING 64

static atomic_int discarding;

static gboolean discard(int socket, GIOCondition condition, void *unused)
{
    ssize_t length = condition != 0 ? recv(socket, NULL, G_MAXINT, MSG_TRUNC | MSG_DONTWAIT) : 0;
    bool overdue = g_get_monotonic_time() >= g_source_get_ready_time(g_main_current_source());
    if (!overdue && (length > 0 || (length < 0 && errno == EAGAIN)))
        return G_SOURCE_CONTINUE;
    close(socket);
    discarding--;
    return G_SOURCE_REMOVE;
}

void ls_discard_unread_body(int socket)
{
    int kept = discarding < MAX_DISCARDING ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (kept < 0)
        return;
    discarding++;
    g_autoptr(GSource) source = g_unix_fd_source_new(kept, G_IO_IN);
    g_source_set_callback(source, G_SOURCE_FUNC(discard), NULL, NULL);
    g_source_set_ready_time(source, g_get_monotonic_time() + DISCARD_SECONDS * G_TIME_SPAN_SECOND);
    g_source_attach(source, NULL);
}

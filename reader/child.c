#include "reader/child.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/uio.h>

/* Two frames, each a length and its bytes. */
#define PIECES 4

struct LsChild {
    pid_t pid;
    int socket;
    size_t max_answer;
    bool greeted;
    LsChildHeard heard;
    void *data;

    guint writable;
    guint64 sent_lengths[2];
    struct iovec unsent[PIECES];

    guint readable;
    guint64 frame_length;
    char *frame; /* NULL while its length is still arriving */
    size_t received;
};

/* posix_spawn, because a fork would copy the page tables of a parent that holds many downloads. */
static int spawn(char *program, int socket, pid_t *pid)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
#ifndef LS_SANITIZED /* its reports are worth more than a log that no document can write to */
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
#endif
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&files, "/");

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    int failure =
        posix_spawn(pid, program, &files, &attributes, (char *[]){ program, NULL }, (char *[]){ NULL });
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static void take_greeting(LsChild *child, GBytes *greeting)
{
    static bool warned;
    child->greeted = true;
    size_t length = 0;
    const char *lacking = g_bytes_get_data(greeting, &length);
    if (length > 0 && !warned) {
        warned = true;
        g_warning("%.*s", (int)length, lacking);
    }
}

static void take_frame(LsChild *child)
{
    g_autoptr(GBytes) frame = g_bytes_new_take(g_steal_pointer(&child->frame), child->frame_length);
    child->received = 0;
    if (child->greeted)
        child->heard(frame, child->data);
    else
        take_greeting(child, frame);
}

/* False if the child has gone, or breaks the protocol. */
static bool receive(LsChild *child)
{
    char *into = child->frame ? child->frame : (char *)&child->frame_length;
    size_t wanted = child->frame ? child->frame_length : sizeof child->frame_length;
    ssize_t count = recv(child->socket, into + child->received, wanted - child->received, MSG_DONTWAIT);
    if (count <= 0)
        return count < 0 && errno == EAGAIN;
    child->received += count;
    if (child->frame || child->received < wanted)
        return true;
    if (child->frame_length > child->max_answer)
        return false;
    child->frame = g_malloc(child->frame_length + 1);
    child->received = 0;
    return true;
}

static gboolean on_readable(int socket, GIOCondition condition, void *data)
{
    LsChild *child = data;
    if (!receive(child)) {
        child->readable = 0;
        child->heard(NULL, child->data);
        return G_SOURCE_REMOVE;
    }
    if (child->frame && child->received == child->frame_length)
        take_frame(child);
    return G_SOURCE_CONTINUE;
}

/* True while there is more to send. A child that has died is noticed by on_readable(). */
static bool send_some(LsChild *child)
{
    const struct msghdr message = { .msg_iov = child->unsent, .msg_iovlen = PIECES };
    ssize_t count = sendmsg(child->socket, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0)
        return errno == EAGAIN;
    size_t left = 0;
    for (struct iovec *piece = child->unsent; piece < child->unsent + PIECES; piece++) {
        size_t done = MIN((size_t)count, piece->iov_len);
        if (done > 0)
            *piece = (struct iovec){ (char *)piece->iov_base + done, piece->iov_len - done };
        count -= (ssize_t)done;
        left += piece->iov_len;
    }
    return left > 0;
}

static gboolean on_writable(int socket, GIOCondition condition, void *data)
{
    LsChild *child = data;
    if (send_some(child))
        return G_SOURCE_CONTINUE;
    child->writable = 0;
    return G_SOURCE_REMOVE;
}

void ls_child_send(LsChild *child, GBytes *description, const char *bytes, size_t length)
{
    g_clear_handle_id(&child->writable, g_source_remove);
    child->sent_lengths[0] = g_bytes_get_size(description);
    child->sent_lengths[1] = length;
    child->unsent[0] = (struct iovec){ &child->sent_lengths[0], sizeof(guint64) };
    child->unsent[1] = (struct iovec){ (void *)g_bytes_get_data(description, NULL), child->sent_lengths[0] };
    child->unsent[2] = (struct iovec){ &child->sent_lengths[1], sizeof(guint64) };
    child->unsent[3] = (struct iovec){ (void *)bytes, length };
    if (send_some(child))
        child->writable = g_unix_fd_add(child->socket, G_IO_OUT, on_writable, child);
}

LsChild *ls_child_start(const char *name, size_t max_answer, LsChildHeard heard, void *data, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *program = g_build_filename(folder, name, NULL);

    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        ls_fail(error, LS_ERROR_TRANSIENT, "cannot make a socket for %s: %s", program, g_strerror(errno));
        return NULL;
    }
    pid_t pid = 0;
    int failure = spawn(program, sockets[1], &pid);
    close(sockets[1]);
    if (failure) {
        close(sockets[0]);
        ls_fail(error, LS_ERROR_TRANSIENT, "cannot start %s: %s", program, g_strerror(failure));
        return NULL;
    }

    LsChild *child = g_new(LsChild, 1);
    *child =
        (LsChild){ .pid = pid, .socket = sockets[0], .max_answer = max_answer, .heard = heard, .data = data };
    child->readable = g_unix_fd_add(child->socket, G_IO_IN, on_readable, child);
    return child;
}

bool ls_child_has_greeted(const LsChild *child)
{
    return child->greeted;
}

static void on_reaped(GPid pid, int status, void *data)
{
    g_debug("reader %d has ended", pid);
}

void ls_child_free(LsChild *child)
{
    /* It is reaped only after the kill, so its pid cannot have passed to another process. */
    kill(-child->pid, SIGKILL);
    g_child_watch_add(child->pid, on_reaped, NULL);
    g_clear_handle_id(&child->writable, g_source_remove);
    g_clear_handle_id(&child->readable, g_source_remove);
    close(child->socket);
    g_free(child->frame);
    g_free(child);
}

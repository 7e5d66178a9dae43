#include "cli/up/supervisor.h"

#include "cli/up/data-dir.h"
#include "common/error.h"

#include <glib-unix.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/un.h>
#include <sys/wait.h>

enum {
    POLL_MS = 10,
    FIRST_BACKOFF_MS = 100,
    LONGEST_BACKOFF_MS = 5000,
    TRIES_AT_START = 3,
    EXIT_BAD_SETTINGS = 2,
};

#define HEALTHY_RUN (5 * G_TIME_SPAN_SECOND)
#define PATIENCE (10 * G_TIME_SPAN_SECOND)
/* A disk with less room than this counts as full. */
#define ROOM_BYTES ((guint64)8 * 1024 * 1024)

/* When each rank is killed, counted from the start of the shutdown. */
static const int stop_deadline_ms[LS_RANK_COUNT] = { 5000, 6500, 9000 };

typedef struct {
    LsSupervisor *supervisor;
    LsChild *child;
    GPid pid; /* 0 while it is not running */
    gint64 started_at;
    guint failures; /* in a row, each after a short run */
    bool ready;
    bool disk_was_full;
    guint restart_timer;
    int notify_fd;
    guint notify_watch;
} Process;

struct LsSupervisor {
    GPtrArray *processes;
    guint launched; /* how many of them */
    GError *failure;
    bool signalled;
    bool started;
    gint64 stopping_since;
};

static void process_free(void *data)
{
    Process *process = data;
    if (process->notify_watch)
        g_source_remove(process->notify_watch);
    if (process->notify_fd >= 0)
        close(process->notify_fd);
    ls_child_free(process->child);
    g_free(process);
}

static gboolean on_signal(void *data)
{
    LsSupervisor *supervisor = data;
    supervisor->signalled = true;
    return G_SOURCE_CONTINUE;
}

LsSupervisor *ls_supervisor_new(void)
{
    LsSupervisor *supervisor = g_new0(LsSupervisor, 1);
    supervisor->processes = g_ptr_array_new_with_free_func(process_free);
    g_unix_signal_add(SIGINT, on_signal, supervisor);
    g_unix_signal_add(SIGTERM, on_signal, supervisor);
    bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup)
        g_unix_signal_add(SIGHUP, on_signal, supervisor);
    /* Losing the reader of our output is no reason to lose the children. */
    signal(SIGPIPE, SIG_IGN);
    return supervisor;
}

void ls_supervisor_free(LsSupervisor *supervisor)
{
    g_ptr_array_unref(supervisor->processes);
    g_clear_error(&supervisor->failure);
    g_free(supervisor);
}

void ls_supervisor_add(LsSupervisor *supervisor, LsChild *child)
{
    Process *process = g_new(Process, 1);
    *process = (Process){ supervisor, child, .notify_fd = -1 };
    g_ptr_array_add(supervisor->processes, process);
}

static bool must_end(const LsSupervisor *supervisor)
{
    return supervisor->signalled || supervisor->failure || supervisor->stopping_since;
}

static gboolean on_notice(int fd, GIOCondition condition, void *data)
{
    Process *process = data;
    char notice[512] = "";
    if (recv(fd, notice, sizeof notice - 1, MSG_DONTWAIT) > 0 && strstr(notice, "READY=1") && process->pid)
        process->ready = true;
    return G_SOURCE_CONTINUE;
}

/* Bound without a name, a socket gets a fresh abstract one, so the data directory's length is no limit. */
static bool listen_for_notices(Process *process, GError **error)
{
    struct sockaddr_un address = { AF_UNIX };
    socklen_t length = sizeof address;
    process->notify_fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (bind(process->notify_fd, (struct sockaddr *)&address, sizeof address.sun_family) != 0 ||
        getsockname(process->notify_fd, (struct sockaddr *)&address, &length) != 0)
        return ls_fail_path(error, "open a socket for", process->child->name);

    address.sun_path[0] = '@';
    process->child->environment =
        g_environ_setenv(process->child->environment, "NOTIFY_SOCKET", address.sun_path, true);
    process->notify_watch = g_unix_fd_add(process->notify_fd, G_IO_IN, on_notice, process);
    return true;
}

static void launch(Process *process);

static gboolean on_restart_due(void *data)
{
    Process *process = data;
    process->restart_timer = 0;
    if (!must_end(process->supervisor))
        launch(process);
    return G_SOURCE_REMOVE;
}

static void restart_later(Process *process, const char *what_happened)
{
    LsSupervisor *supervisor = process->supervisor;
    bool was_healthy = g_get_monotonic_time() - process->started_at > HEALTHY_RUN;
    process->failures = was_healthy && supervisor->started ? 1 : process->failures + 1;
    if (!supervisor->started && process->failures >= TRIES_AT_START) {
        ls_fail(&supervisor->failure, LS_ERROR_FAILED, "%s does not start: it %s", process->child->name,
                what_happened);
        return;
    }
    guint delay = FIRST_BACKOFF_MS << MIN(process->failures - 1, 16);
    delay = MIN(delay, LONGEST_BACKOFF_MS);
    if (supervisor->started)
        g_printerr("up: restarting %s in %.1f s: it %s\n", process->child->name, delay / 1000.0,
                   what_happened);
    process->restart_timer = g_timeout_add(delay, on_restart_due, process);
}

static void on_child_exit(GPid pid, int wait_status, void *data)
{
    Process *process = data;
    const LsChild *child = process->child;
    process->pid = 0;
    process->ready = false;
    if (must_end(process->supervisor))
        return;

    if (child->rank != LS_RANK_SERVER && WIFEXITED(wait_status) &&
        WEXITSTATUS(wait_status) == EXIT_BAD_SETTINGS) {
        ls_fail(&process->supervisor->failure, LS_ERROR_INVALID,
                "%s cannot run with these settings; its message is above", child->name);
        return;
    }
    g_autofree char *explanation = ls_child_explain_exit(child, wait_status);
    restart_later(process, explanation);
}

static void launch(Process *process)
{
    g_autoptr(GError) error = NULL;
    process->started_at = g_get_monotonic_time();
    if (process->child->is_ready || process->notify_watch || listen_for_notices(process, &error))
        process->pid = ls_child_start(process->child, &error);
    if (process->pid) {
        g_child_watch_add(process->pid, on_child_exit, process);
        return;
    }
    g_autofree char *explanation = g_strconcat("could not be run: ", error->message, NULL);
    restart_later(process, explanation);
}

static gboolean on_tick(void *data)
{
    return G_SOURCE_CONTINUE;
}

/* Handles what happens next, waiting no longer than POLL_MS for it. */
static void wait_briefly(void)
{
    guint tick = g_timeout_add(POLL_MS, on_tick, NULL);
    g_main_context_iteration(NULL, true);
    g_source_remove(tick);
}

static bool is_ready(Process *process)
{
    if (!process->ready && process->pid && process->child->is_ready)
        process->ready = process->child->is_ready(process->child, process->pid);
    return process->ready;
}

static void await_ready(Process *process)
{
    gint64 remark_at = g_get_monotonic_time() + PATIENCE;
    while (!must_end(process->supervisor) && !is_ready(process)) {
        wait_briefly();
        if (g_get_monotonic_time() > remark_at) {
            g_printerr("up: still waiting for %s to be ready\n", process->child->name);
            remark_at = G_MAXINT64;
        }
    }
}

static bool pass_on_failure(LsSupervisor *supervisor, GError **error)
{
    if (!supervisor->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&supervisor->failure));
    return false;
}

bool ls_supervisor_start(LsSupervisor *supervisor, GError **error)
{
    /* A signal may be waiting already. */
    g_main_context_iteration(NULL, false);
    guint first = supervisor->launched;
    for (; supervisor->launched < supervisor->processes->len && !must_end(supervisor); supervisor->launched++)
        launch(supervisor->processes->pdata[supervisor->launched]);
    for (guint i = first; i < supervisor->launched; i++)
        await_ready(supervisor->processes->pdata[i]);
    return pass_on_failure(supervisor, error) && !must_end(supervisor);
}

bool ls_supervisor_wait(LsSupervisor *supervisor, GTimeSpan span, GError **error)
{
    for (gint64 end = g_get_monotonic_time() + span; !must_end(supervisor) && g_get_monotonic_time() < end;)
        wait_briefly();
    return pass_on_failure(supervisor, error) && !must_end(supervisor);
}

static void restart_after_full_disk(Process *process)
{
    const LsChild *child = process->child;
    struct statvfs disk;
    if (!child->gives_up_on_full_disk || statvfs(child->directory, &disk) != 0)
        return;
    bool full = (guint64)disk.f_bavail * disk.f_frsize < ROOM_BYTES;
    if (full && !process->disk_was_full)
        g_printerr("up: the disk of %s is full, so writes may be refused\n", child->directory);
    if (!full && process->disk_was_full && process->pid) {
        g_printerr("up: the disk has room again, so %s is restarted\n", child->name);
        kill(process->pid, SIGKILL);
    }
    process->disk_was_full = full;
}

static gboolean on_disk_check_due(void *data)
{
    const LsSupervisor *supervisor = data;
    for (guint i = 0; i < supervisor->processes->len; i++)
        restart_after_full_disk(supervisor->processes->pdata[i]);
    return G_SOURCE_CONTINUE;
}

bool ls_supervisor_watch(LsSupervisor *supervisor, GError **error)
{
    supervisor->started = true;
    guint disk_check = g_timeout_add_seconds(1, on_disk_check_due, supervisor);
    while (!must_end(supervisor))
        g_main_context_iteration(NULL, true);
    g_source_remove(disk_check);
    return pass_on_failure(supervisor, error);
}

static void stop_rank(LsSupervisor *supervisor, LsRank rank, gint64 deadline)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    for (guint i = 0; i < supervisor->processes->len; i++) {
        Process *process = supervisor->processes->pdata[i];
        g_clear_handle_id(&process->restart_timer, g_source_remove);
        if (process->child->rank == rank && process->pid) {
            g_ptr_array_add(group, process);
            kill(process->pid, process->child->stop_signal);
            kill(process->pid, SIGCONT);
        }
    }
    for (guint i = 0; i < group->len; i++) {
        Process *process = group->pdata[i];
        while (process->pid && g_get_monotonic_time() < deadline)
            wait_briefly();
        if (process->pid) {
            g_printerr("up: %s did not stop in time, so it is killed\n", process->child->name);
            kill(-process->pid, SIGKILL);
        }
        while (process->pid)
            wait_briefly();
    }
}

void ls_supervisor_stop(LsSupervisor *supervisor, LsRank last)
{
    if (!supervisor->stopping_since)
        supervisor->stopping_since = g_get_monotonic_time();
    for (LsRank rank = 0; rank <= last; rank++)
        stop_rank(supervisor, rank,
                  supervisor->stopping_since + stop_deadline_ms[rank] * G_TIME_SPAN_MILLISECOND);
}

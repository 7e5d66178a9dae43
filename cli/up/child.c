#include "cli/up/child.h"

#include "cli/up/data-dir.h"
#include "cli/up/port.h"
#include "common/error.h"
#include "common/text.h"

#include <fcntl.h>
#include <grp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOG_TAIL_BYTES = 2048,
    LOG_TAIL_LINES = 4,
};

LsChild *ls_child_new(const char *name, LsRank rank, int lock_fd)
{
    LsChild *child = g_new(LsChild, 1);
    *child = (LsChild){
        name, rank, .lock_fd = lock_fd, .folder_fd = -1, .stop_signal = SIGTERM, .orphan_signal = SIGKILL
    };
    return child;
}

void ls_child_free(LsChild *child)
{
    if (child->folder_fd >= 0)
        close(child->folder_fd);
    g_strfreev(child->argv);
    g_strfreev(child->environment);
    g_free(child->directory);
    g_free(child->log);
    g_free(child);
}

LsChild *ls_child_new_server(const char *name, const char *data_dir, int lock_fd, GError **error)
{
    g_autoptr(LsChild) child = ls_child_new(name, LS_RANK_SERVER, lock_fd);
    child->directory = g_build_filename(data_dir, name, NULL);
    child->log = g_build_filename(child->directory, "log", NULL);
    child->environment = g_environ_setenv(NULL, "PATH", "/usr/bin:/bin", true);
    /* To both servers it means: drop the clients and shut down cleanly. */
    child->stop_signal = child->orphan_signal = SIGINT;
    if (g_mkdir_with_parents(child->directory, 0700) != 0) {
        ls_fail_path(error, "create", child->directory);
        return NULL;
    }
    g_autofree char *previous_log = g_strconcat(child->log, ".previous", NULL);
    rename(child->log, previous_log);
    child->port = ls_port_keep(child->directory, error);
    return child->port ? g_steal_pointer(&child) : NULL;
}

typedef struct {
    const LsChild *child;
    pid_t parent;
} Forked;

/* Runs between fork and exec. */
static void enter_child(void *data)
{
    const Forked *forked = data;
    const LsChild *child = forked->child;

    /* In a group of its own it does not hear the terminal's Ctrl-C, and so can be stopped in its turn. */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    if (child->uid && (setgroups(0, NULL) != 0 || setgid(child->gid) != 0 || setuid(child->uid) != 0))
        _exit(126);
    /* Last, because a change of user clears it. */
    if (prctl(PR_SET_PDEATHSIG, child->orphan_signal) != 0 || getppid() != forked->parent)
        _exit(126);
}

static GPid spawn(const LsChild *child, const char *const *argv, int input_fd, GError **error)
{
    int log_fd = child->log ? open(child->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (child->log && log_fd < 0) {
        ls_fail_path(error, "open", child->log);
        return 0;
    }
    /* Another user may be unable to name our directories, and PostgreSQL's programs try to. */
    const char *directory = child->uid ? "/" : child->directory;
    const int ours[] = { child->lock_fd, child->folder_fd };
    const int theirs[] = { 3, 4 };
    GPid pid = 0;
    g_spawn_async_with_pipes_and_fds(directory, argv, (const char *const *)child->environment,
                                     G_SPAWN_DO_NOT_REAP_CHILD, enter_child, &(Forked){ child, getpid() },
                                     input_fd, log_fd, log_fd, ours, theirs, child->folder_fd < 0 ? 1 : 2,
                                     &pid, NULL, NULL, NULL, error);
    if (log_fd >= 0)
        close(log_fd);
    return pid;
}

GPid ls_child_start(const LsChild *child, GError **error)
{
    return spawn(child, (const char *const *)child->argv, -1, error);
}

bool ls_child_run(const LsChild *child, const char *const *argv, const char *input, GError **error)
{
    int input_fd = memfd_create("input", MFD_CLOEXEC);
    if (input_fd < 0 || pwrite(input_fd, input, strlen(input), 0) < 0)
        return ls_fail_path(error, "prepare the input of", argv[0]);
    GPid pid = spawn(child, argv, input_fd, error);
    close(input_fd);
    if (!pid)
        return false;

    int wait_status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(pid, &wait_status, 0)) < 0)
        return ls_fail_path(error, "wait for", argv[0]);
    if (wait_status == 0)
        return true;
    g_autofree char *explanation = ls_child_explain_exit(child, wait_status);
    return ls_fail(error, LS_ERROR_FAILED, "%s %s", argv[0], explanation);
}

static void append_log_tail(GString *text, const char *path)
{
    char tail[LOG_TAIL_BYTES + 1] = "";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    off_t size = lseek(fd, 0, SEEK_END);
    ssize_t length = pread(fd, tail, LOG_TAIL_BYTES, MAX(0, size - LOG_TAIL_BYTES));
    close(fd);
    if (length <= 0)
        return;

    g_string_append_printf(text, "; %s ends:", path);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(tail), "\n", -1);
    int count = (int)g_strv_length(lines);
    for (int i = MAX(0, count - LOG_TAIL_LINES); i < count; i++) {
        g_autofree char *line = ls_text_printable(lines[i]);
        g_string_append_printf(text, "\n    %s", line);
    }
}

char *ls_child_explain_exit(const LsChild *child, int wait_status)
{
    GString *text = g_string_new(NULL);
    if (WIFSIGNALED(wait_status))
        g_string_printf(text, "was ended by signal %d (%s)", WTERMSIG(wait_status),
                        g_strsignal(WTERMSIG(wait_status)));
    else
        g_string_printf(text, "exited with status %d", WEXITSTATUS(wait_status));
    if (child->log && wait_status != SIGKILL)
        append_log_tail(text, child->log);
    return g_string_free(text, false);
}

/* A program that `up` runs: what it is, and how it is started. No child outlives `up`, even after kill -9. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Servers start first. All stop in this order, so each can finish with what it needs still there. */
typedef enum {
    LS_RANK_PRODUCER, /* waits for its events to reach the ledger */
    LS_RANK_WRITER,
    LS_RANK_SERVER,
    LS_RANK_COUNT,
} LsRank;

/* The path by which a child reaches its folder_fd, whether or not it may enter the folders above. */
#define LS_CHILD_FOLDER "/proc/self/fd/4"

typedef struct LsChild LsChild;
struct LsChild {
    const char *name;
    LsRank rank;
    char **argv;
    char **environment;
    char *directory; /* where it runs; NULL for where we do */
    char *log;       /* where its output goes; NULL for where ours does */
    int lock_fd;     /* from ls_data_dir_claim(), and not owned */
    int folder_fd;   /* -1 for none */
    uid_t uid;       /* the user that root hands it to; 0 to stay who we are */
    gid_t gid;
    int stop_signal;
    bool gives_up_on_full_disk;
    int orphan_signal; /* what it gets if `up` is killed */
    guint16 port;
    /* A server is asked whether it is ready; a service says so itself, through NOTIFY_SOCKET. */
    bool (*is_ready)(const LsChild *child, GPid pid);
};

/* A child that stops on SIGTERM, and has nothing to run yet. */
LsChild *ls_child_new(const char *name, LsRank rank, int lock_fd);
void ls_child_free(LsChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsChild, ls_child_free)

/* A server that lives in @data_dir/@name, which this creates. It gets a bare environment, a port that stays
 * the same from run to run, and a fresh log. */
LsChild *ls_child_new_server(const char *name, const char *data_dir, int lock_fd, GError **error);

/* Returns its process id, or 0. The caller reaps it. */
GPid ls_child_start(const LsChild *child, GError **error);

/* Runs another program to its end in @child's surroundings, with the short text @input on stdin. */
bool ls_child_run(const LsChild *child, const char *const *argv, const char *input, GError **error);

/* "exited with status 1" and the like, followed by the end of @child's log if it has one. */
char *ls_child_explain_exit(const LsChild *child, int wait_status);

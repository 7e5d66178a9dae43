/* PostgreSQL refuses to run as root, and the user that root hands it to may be unable to enter the folders
 * above the data directory. So it is always given its folder as an open descriptor: LS_CHILD_FOLDER. */
#include "cli/up/servers.h"

#include "cli/up/data-dir.h"
#include "cli/up/ledger.h"
#include "cli/up/move.h"
#include "cli/up/postgres-programs.h"
#include "common/error.h"

#include <fcntl.h>
#include <fts.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* These follow initdb's lines in postgresql.conf, and ALTER SYSTEM overrides them. The logs stay free of
 * statements and rows, which hold what the user may later ask to forget, and so does a
 * recycled WAL file. A commit writes its own WAL, so the
 * two background writers can sleep ten times as long as usual, and do ten times as much. Predicate
 * locks, which only serializable transactions take, cost memory from the start. */
static const char tuning[] = "listen_addresses = '127.0.0.1'\n"
                             "unix_socket_directories = ''\n"
                             "cluster_name = 'lifestream'\n"
                             "timezone = 'UTC'\n"
                             "fsync = on\n"
                             "synchronous_commit = on\n"
                             "shared_buffers = 64MB\n"
                             "work_mem = 16MB\n"
                             "max_pred_locks_per_transaction = 10\n"
                             "wal_recycle = off\n"
                             "wal_writer_delay = 2s\n"
                             "bgwriter_delay = 2s\n"
                             "bgwriter_lru_maxpages = 1000\n"
                             "random_page_cost = 1.1\n"
                             "jit = off\n"
                             "max_logical_replication_workers = 0\n"
                             "log_checkpoints = off\n"
                             "log_error_verbosity = terse\n"
                             "log_min_error_statement = panic\n";

typedef int (*Visit)(const char *path, const LsChild *child);

/* Visits @name and everything in it, each folder after its contents, following no link. */
static bool walk(const LsChild *child, const char *name, Visit visit, const char *verb, GError **error)
{
    g_autofree char *root = g_build_filename(child->directory, name, NULL);
    FTS *tree = fts_open((char *[]){ root, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return ls_fail_path(error, verb, root);
    bool ok = true;
    for (const FTSENT *entry; ok && (entry = fts_read(tree));)
        if (entry->fts_info != FTS_D && visit(entry->fts_path, child) != 0 && errno != ENOENT)
            ok = ls_fail_path(error, verb, entry->fts_path);
    fts_close(tree);
    return ok;
}

static int remove_path(const char *path, const LsChild *child)
{
    return remove(path);
}

static int change_owner(const char *path, const LsChild *child)
{
    return lchown(path, child->uid, child->gid);
}

/* Makes @name the server's own. A copy that root restored needs this as much as a new file does. */
static bool hand_over(const LsChild *child, const char *name, GError **error)
{
    struct stat status;
    if (!child->uid || (fstatat(child->folder_fd, name, &status, 0) == 0 && status.st_uid == child->uid))
        return true;
    return walk(child, name, change_owner, "change the owner of", error);
}

static bool open_folder(LsChild *child, GError **error)
{
    child->folder_fd = open(child->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (child->folder_fd < 0)
        return ls_fail_path(error, "open", child->directory);
    if (geteuid() != 0)
        return true;

    const struct passwd *user = getpwnam("postgres");
    if (!user)
        return ls_fail(error, LS_ERROR_FAILED,
                       "PostgreSQL does not run as root, and there is no user postgres to run it as");
    child->uid = user->pw_uid;
    child->gid = user->pw_gid;
    return fchmod(child->folder_fd, 0711) == 0 || ls_fail_path(error, "open up", child->directory);
}

static bool include_tuning(const LsChild *child, GError **error)
{
    const char line[] = "include '../lifestream.conf'\n";
    int fd = openat(child->folder_fd, LS_NEW_CLUSTER "/postgresql.conf",
                    O_WRONLY | O_APPEND | O_DSYNC | O_NOFOLLOW | O_CLOEXEC);
    bool written = (fd >= 0 && write(fd, line, strlen(line)) == (ssize_t)strlen(line)) ||
                   ls_fail_path(error, "write postgresql.conf in", child->directory);
    if (fd >= 0)
        close(fd);
    return written;
}

/* The cluster gets its name only when it is whole, so an interrupted attempt is simply thrown away. */
static bool create_cluster(const LsChild *child, const char *programs, GError **error)
{
    g_autofree char *initdb = g_build_filename(programs, "initdb", NULL);
    g_autofree char *postgres = g_build_filename(programs, "postgres", NULL);
    const char *cluster = LS_CHILD_FOLDER "/" LS_NEW_CLUSTER;
    const char *password_file = LS_CHILD_FOLDER "/password";
    const char *const initialise[] = { initdb,
                                       "--pgdata",
                                       cluster,
                                       "--pwfile",
                                       password_file,
                                       "--username=lifestream",
                                       "--auth=scram-sha-256",
                                       "--encoding=UTF8",
                                       "--locale=C.UTF-8",
                                       "--data-checksums",
                                       "--no-instructions",
                                       NULL };
    const char *const create_database[] = { postgres, "--single",         "-D",       cluster,
                                            "-c",     "exit_on_error=on", "postgres", NULL };

    if (!walk(child, LS_NEW_CLUSTER, remove_path, "remove", error))
        return false;
    if (mkdirat(child->folder_fd, LS_NEW_CLUSTER, 0700) != 0)
        return ls_fail_path(error, "create a cluster in", child->directory);
    if (!hand_over(child, LS_NEW_CLUSTER, error) || !hand_over(child, "password", error) ||
        !ls_child_run(child, initialise, "", error) || !include_tuning(child, error) ||
        !ls_child_run(child, create_database, "create database lifestream\n", error))
        return false;
    if (renameat(child->folder_fd, LS_NEW_CLUSTER, child->folder_fd, LS_CLUSTER) != 0 ||
        fsync(child->folder_fd) != 0)
        return ls_fail_path(error, "finish the cluster in", child->directory);
    return true;
}

/* As pg_ctl does it: the first line of the file is the server's process, and the eighth its state. */
static bool is_ready(const LsChild *child, GPid pid)
{
    g_autofree char *text = ls_data_read(child->directory, LS_CLUSTER "/postmaster.pid");
    return text && g_ascii_strtoll(text, NULL, 10) == pid && g_str_has_suffix(text, "\nready");
}

static bool prepare_cluster(LsChild *child, GError **error)
{
    if (!open_folder(child, error) || !walk(child, LS_NEW_CLUSTER, remove_path, "remove", error) ||
        !ls_move_begin(child, error))
        return false;
    int version = ls_cluster_version(child, LS_CLUSTER);
    g_autofree char *programs = ls_postgres_programs(version, error);
    if (!programs || !ls_data_write(child->directory, "lifestream.conf", tuning, error) ||
        !hand_over(child, "lifestream.conf", error) ||
        (!version && !create_cluster(child, programs, error)) || !hand_over(child, LS_CLUSTER, error))
        return false;

    /* Our lock shows that the last server is gone. PostgreSQL would go by its process id, which by now may
     * be a zombie's or a stranger's. */
    unlinkat(child->folder_fd, LS_CLUSTER "/postmaster.pid", 0);

    g_autofree char *postgres = g_build_filename(programs, "postgres", NULL);
    g_autofree char *port = g_strdup_printf("%u", child->port);
    char *cluster = LS_CHILD_FOLDER "/" LS_CLUSTER;
    child->argv = g_strdupv((char *[]){ postgres, "-D", cluster, "-p", port, NULL });
    child->is_ready = is_ready;
    return true;
}

static char *url_for(const LsChild *server, const char *role, const char *password)
{
    return g_strdup_printf("postgresql://%s:%s@127.0.0.1:%u/lifestream", role, password, server->port);
}

LsChild *ls_postgres_prepare(const char *data_dir, int lock_fd, char **url, GError **error)
{
    g_autoptr(LsChild) child = ls_child_new_server(LS_POSTGRES_FOLDER, data_dir, lock_fd, error);
    g_autofree char *password = child ? ls_data_secret(child->directory, "password", error) : NULL;
    if (!password || !prepare_cluster(child, error))
        return NULL;
    *url = url_for(child, "lifestream", password);
    return g_steal_pointer(&child);
}

char *ls_postgres_admit_reader(const LsChild *server, const char *owner_url, GError **error)
{
    g_autofree char *password = ls_data_secret(server->directory, "reader-password", error);
    if (!password || !ls_ledger_admit_reader(owner_url, password, error))
        return NULL;
    return url_for(server, "lifestream_reader", password);
}

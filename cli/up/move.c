#include "cli/up/move.h"

#include "cli/up/data-dir.h"
#include "cli/up/ledger.h"
#include "cli/up/postgres-programs.h"
#include "common/error.h"

#include <stdio.h>
#include <unistd.h>

#define MOVING "moving"
#define TALLY "tally"
#define REFILL_POLL (250 * G_TIME_SPAN_MILLISECOND)

int ls_cluster_version(const LsChild *server, const char *name)
{
    g_autofree char *path = g_build_filename(name, "PG_VERSION", NULL);
    g_autofree char *text = ls_data_read(server->directory, path);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

static bool exists(const LsChild *server, const char *name)
{
    return faccessat(server->folder_fd, name, F_OK, 0) == 0;
}

static bool is_installed(int version)
{
    g_autofree char *programs = ls_postgres_programs(version, NULL);
    return programs != NULL;
}

/* Makes the result of a rename or an unlink durable. It is no failure if there was no such file. */
static bool settle(const LsChild *server, int result, GError **error)
{
    return ((result == 0 || errno == ENOENT) && fsync(server->folder_fd) == 0) ||
           ls_fail_path(error, "change", server->directory);
}

static bool rename_in(const LsChild *server, const char *from, const char *to, GError **error)
{
    return settle(server, renameat(server->folder_fd, from, server->folder_fd, to), error);
}

static bool remove_in(const LsChild *server, const char *name, GError **error)
{
    return settle(server, unlinkat(server->folder_fd, name, 0), error);
}

/* The cluster that an unfinished move has set aside, or NULL. */
static char *old_cluster(const LsChild *server)
{
    g_autofree char *name = ls_data_read(server->directory, MOVING);
    return name && ls_cluster_version(server, name) ? g_steal_pointer(&name) : NULL;
}

bool ls_move_is_under_way(const LsChild *server)
{
    g_autofree char *old = old_cluster(server);
    return old != NULL;
}

static bool set_aside(const LsChild *server, int version, int newest, GError **error)
{
    g_autofree char *name = g_strdup_printf(LS_CLUSTER ".%d", version);
    for (int serial = 2; exists(server, name); serial++) {
        g_free(name);
        name = g_strdup_printf(LS_CLUSTER ".%d-%d", version, serial);
    }
    g_printerr("up: moving from PostgreSQL %d to %d; the new database fills from the stream first\n", version,
               newest);
    return ls_data_write(server->directory, MOVING, name, error) &&
           rename_in(server, LS_CLUSTER, name, error);
}

/* The new cluster has taken no writes, so it holds nothing that the stream does not. */
static bool take_back(const LsChild *server, const char *old, GError **error)
{
    g_printerr(
        "up: the move to a new PostgreSQL did not finish, so this run uses the old cluster, and refills "
        "the stream from it; the next start tries again\n");
    return rename_in(server, LS_CLUSTER, LS_NEW_CLUSTER, error) &&
           rename_in(server, old, LS_CLUSTER, error) && remove_in(server, MOVING, error);
}

bool ls_move_begin(const LsChild *server, GError **error)
{
    g_autofree char *old = old_cluster(server);
    if (old)
        return !is_installed(ls_cluster_version(server, old)) || take_back(server, old, error);

    int version = ls_cluster_version(server, LS_CLUSTER);
    int newest = ls_postgres_newest_version();
    if (!version || newest <= version)
        return true;
    if (exists(server, TALLY) || !is_installed(version))
        return set_aside(server, version, newest, error);
    g_printerr(
        "up: the last run did not stop cleanly, so the move to PostgreSQL %d waits for the next start\n",
        newest);
    return true;
}

static bool refuse(const LsChild *server, const char *old, const char *reason, GError **error)
{
    return ls_fail(
        error, LS_ERROR_FAILED,
        "the move to a new PostgreSQL is not finished: %s.\n"
        "    The old cluster is whole, in %s/%s.\n"
        "    Start again with postgresql-%d installed, and what is missing comes back from there.\n"
        "    Or, to go on with what the stream holds, delete %s/" MOVING ".",
        reason, server->directory, old, ls_cluster_version(server, old), server->directory);
}

bool ls_move_finish(const LsChild *server, const char *url, LsSupervisor *supervisor, GError **error)
{
    g_autofree char *old = old_cluster(server);
    g_autofree char *tally = ls_data_read(server->directory, TALLY);
    if (!tally)
        return refuse(server, old,
                      "the last run did not stop cleanly, so the stream may lack its last events", error);
    while (!ls_ledger_is_in_step(url))
        if (!ls_supervisor_wait(supervisor, REFILL_POLL, error))
            return false;

    gint64 missing = ls_ledger_count_missing(url, tally, error);
    g_autofree char *reason =
        g_strdup_printf("the stream lacks %" G_GINT64_FORMAT " or more of the old ledger's events", missing);
    if (missing != 0)
        return missing > 0 && refuse(server, old, reason, error);
    g_printerr("up: the new database lacks nothing; the old cluster stays in %s/%s until you delete it\n",
               server->directory, old);
    return remove_in(server, MOVING, error);
}

bool ls_tally_drop(const LsChild *server, GError **error)
{
    return remove_in(server, TALLY, error);
}

/* If this fails, the stop counts as one that was not clean. */
void ls_tally_leave(const LsChild *server, const char *url)
{
    g_autofree char *tally = ls_ledger_take_tally(url, NULL);
    if (tally)
        ls_data_write(server->directory, TALLY, tally, NULL);
}

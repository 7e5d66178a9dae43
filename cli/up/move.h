/* The move to a new major version of PostgreSQL: the old cluster is set aside, and a new one fills from the
 * stream.
 *
 * The old programs may be gone by then, and the stream may have lost its tail. So every clean stop leaves a
 * tally of the ledger, and nothing may write until the new ledger has been checked against it. Until then
 * the file `moving` names the old cluster, and the move can be taken back. Running on the old cluster puts
 * back into the stream whatever that lacks. */
#pragma once

#include "cli/up/supervisor.h"

/* Names in the server's folder. The second is a cluster that is not whole, and is thrown away. */
#define LS_CLUSTER "data"
#define LS_NEW_CLUSTER "data.new"

/* The major version of the cluster @name, or 0 if there is none. */
int ls_cluster_version(const LsChild *server, const char *name);

/* Before the server starts: begins a move if one is due, or takes back one that did not finish. */
bool ls_move_begin(const LsChild *server, GError **error);

bool ls_move_is_under_way(const LsChild *server);

/* While the materializer runs: waits for the refill and checks it. Returns as ls_supervisor_start() does. */
bool ls_move_finish(const LsChild *server, const char *url, LsSupervisor *supervisor, GError **error);

/* The tally is dropped before anything may write, and left once nothing does. */
bool ls_tally_drop(const LsChild *server, GError **error);
void ls_tally_leave(const LsChild *server, const char *url);

#include "cli/up/servers.h"

#include "cli/up/data-dir.h"
#include "cli/up/port.h"
#include "common/error.h"

/* Without max_file_store, the server takes three quarters of what is free at its start as the limit, and
 * refuses writes to a stream that has outgrown that. */
#define CONFIG                                                   \
    "# Written by `lifestream up` at every start.\n"             \
    "listen: \"127.0.0.1:%u\"\n"                                 \
    "authorization { user: \"lifestream\", password: \"%s\" }\n" \
    "jetstream {\n"                                              \
    "  store_dir: \".\"\n"                                       \
    "  max_file_store: 1000TB\n"                                 \
    "%s"                                                         \
    "}\n"

static char *find_program(GError **error)
{
    /* Debian puts it in sbin, which is not on an ordinary user's PATH. */
    g_autofree char *found = g_find_program_in_path("nats-server");
    if (!found)
        found = g_find_program_in_path("/usr/sbin/nats-server");
    if (found)
        return g_steal_pointer(&found);
    ls_fail(error, LS_ERROR_NOT_FOUND, "nats-server is not installed; install it, or set NATS_URL");
    return NULL;
}

/* 2.10 added the setting, and to 2.9 it is a fatal error. */
static bool has_sync_interval(const char *program)
{
    g_autofree char *version = NULL;
    return g_spawn_sync(NULL, (char *[]){ (char *)program, "--version", NULL }, NULL, G_SPAWN_DEFAULT, NULL,
                        NULL, &version, NULL, NULL, NULL) &&
           strverscmp(version, "nats-server: v2.10") >= 0;
}

/* The server listens only once JetStream has read its store. */
static bool is_ready(const LsChild *child, GPid pid)
{
    return ls_port_answers(child->port);
}

LsChild *ls_nats_prepare(const char *data_dir, int lock_fd, char **url, GError **error)
{
    g_autofree char *program = find_program(error);
    if (!program)
        return NULL;
    g_autoptr(LsChild) child = ls_child_new_server(LS_NATS_FOLDER, data_dir, lock_fd, error);
    g_autofree char *password = child ? ls_data_secret(child->directory, "password", error) : NULL;
    if (!password)
        return NULL;

    g_autofree char *config = g_strdup_printf(CONFIG, child->port, password,
                                              has_sync_interval(program) ? "  sync_interval: \"2s\"\n" : "");
    if (!ls_data_write(child->directory, "server.conf", config, error))
        return NULL;

    g_autofree char *config_path = g_build_filename(child->directory, "server.conf", NULL);
    child->argv = g_strdupv((char *[]){ program, "--config", config_path, NULL });
    child->is_ready = is_ready;
    child->gives_up_on_full_disk = true; /* it turns JetStream off, and runs on */
    *url = g_strdup_printf("nats://lifestream:%s@127.0.0.1:%u", password, child->port);
    return g_steal_pointer(&child);
}

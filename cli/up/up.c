/* lifestream up: everything on one machine, in the foreground. */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "cli/up/move.h"
#include "cli/up/port.h"
#include "cli/up/servers.h"
#include "cli/up/services.h"
#include "cli/up/settings.h"
#include "cli/up/supervisor.h"
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define READY_LIMIT (5 * G_TIME_SPAN_SECOND)
#define READY_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    const char *dir;
    const char *listen; /* from --listen */
    char **without;
    bool json;
    int lock_fd;
    LsSupervisor *supervisor;
    char **chosen;           /* the settings that we decide, in the form of an environment */
    const LsChild *postgres; /* NULL if the database is not ours */
} Up;

static const struct {
    const char *setting;
    const char *title;
    const char *folder;
    LsChild *(*prepare)(const char *data_dir, int lock_fd, char **url, GError **error);
} servers[] = {
    { "NATS_URL", "NATS server", LS_NATS_FOLDER, ls_nats_prepare },
    { "DATABASE_URL", "database", LS_POSTGRES_FOLDER, ls_postgres_prepare },
};

static void choose(Up *up, const char *name, const char *value)
{
    up->chosen = g_environ_setenv(up->chosen, name, value, true);
}

static const char *value_of(const Up *up, const char *name)
{
    return ls_text_or(g_environ_getenv(up->chosen, name), ls_setting(name));
}

static bool runs(const Up *up, const char *service)
{
    return !up->without || !g_strv_contains((const char *const *)up->without, service);
}

static bool check_without(char **names, GError **error)
{
    for (char **name = names; name && *name; name++) {
        g_autoptr(GString) known = g_string_new(NULL);
        const LsServiceProgram *service = ls_service_programs;
        for (; service->name && !g_str_equal(service->name, *name); service++)
            g_string_append_printf(known, " %s", service->name);
        if (!service->name)
            return ls_fail(error, LS_ERROR_INVALID, "--without: \"%s\" is not one of:%s", *name, known->str);
    }
    return true;
}

static bool remove_env(const Up *up, GError **error)
{
    g_autofree char *path = g_build_filename(up->dir, "env", NULL);
    return unlink(path) == 0 || errno == ENOENT || ls_fail_path(error, "remove", path);
}

static bool write_env(const Up *up, const char *url, GError **error)
{
    g_autofree char *text = g_strdup_printf(
        "LIFESTREAM_URL=%s\nLIFESTREAM_TOKEN=%s\nNATS_URL=%s\nDATABASE_URL=%s\n", url,
        value_of(up, "LIFESTREAM_TOKEN"), value_of(up, "NATS_URL"), value_of(up, "DATABASE_URL"));
    return ls_data_write(up->dir, "env", text, error);
}

static bool choose_listen(Up *up, GError **error)
{
    const char *wanted = up->listen ? up->listen : ls_setting("LIFESTREAM_LISTEN");
    g_autoptr(GError) cause = NULL;
    g_autofree char *listen = ls_listen_resolve(wanted, &cause);
    if (!listen && (runs(up, "ingest") || cause->code == LS_ERROR_INVALID))
        return ls_fail(error, cause->code, "%s; choose another address with --listen", cause->message);
    choose(up, "LIFESTREAM_LISTEN", ls_text_or(listen, wanted));
    return true;
}

static bool choose_token(Up *up, GError **error)
{
    if (ls_setting("LIFESTREAM_TOKEN"))
        return true;
    g_autofree char *token = ls_data_secret(up->dir, "token", error);
    if (token)
        choose(up, "LIFESTREAM_TOKEN", token);
    return token != NULL;
}

/* A shell that has exported DIR/env names our own server, and that one is still ours to start. */
static bool is_external(const Up *up, const char *url, const char *folder)
{
    g_autofree char *name = g_build_filename(folder, "password", NULL);
    g_autofree char *password = ls_data_read(up->dir, name);
    return url && (ls_is_empty(password) || !strstr(url, password));
}

static bool add_servers(Up *up, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(servers); i++) {
        const char *setting = servers[i].setting;
        if (is_external(up, ls_setting(setting), servers[i].folder)) {
            g_printerr("up: using the %s that %s names (%s)\n", servers[i].title, setting,
                       ls_setting_origin(setting));
            continue;
        }
        g_autofree char *url = NULL;
        LsChild *child = servers[i].prepare(up->dir, up->lock_fd, &url, error);
        if (!child)
            return false;
        ls_supervisor_add(up->supervisor, child);
        choose(up, setting, url);
        if (servers[i].prepare == ls_postgres_prepare)
            up->postgres = child;
    }
    return true;
}

/* Each service takes the port of the setting plus its place in the table. */
static void choose_admin_listen(Up *up, const LsServiceProgram *service)
{
    const char *first = ls_setting("LIFESTREAM_ADMIN_LISTEN");
    if (!first)
        return;
    const char *port = strrchr(first, ':') + 1;
    g_autofree char *listen =
        g_strdup_printf("%.*s%d", (int)(port - first), first,
                        (int)(g_ascii_strtoll(port, NULL, 10) + (service - ls_service_programs)));
    choose(up, "LIFESTREAM_ADMIN_LISTEN", listen);
}

static bool add_services(Up *up, LsRank rank, GError **error)
{
    for (const LsServiceProgram *service = ls_service_programs; service->name; service++) {
        if (ls_service_rank(service) != rank || !runs(up, service->name) || !ls_service_is_wanted(service))
            continue;
        g_autofree char *path = ls_service_path(service, error);
        if (!path)
            return false;
        choose_admin_listen(up, service);
        LsChild *child = ls_child_new(service->name, ls_service_rank(service), up->lock_fd);
        child->argv = g_strdupv((char *[]){ path, NULL });
        child->environment = ls_service_environment(service, up->dir, up->chosen);
        ls_supervisor_add(up->supervisor, child);
    }
    return true;
}

static bool is_running(const LsChild *child, GPid pid)
{
    return true;
}

static bool add_backups(Up *up, const char *url, GError **error)
{
    const char *folder = ls_setting("LIFESTREAM_BACKUP_DIR");
    if (!folder || !runs(up, "ingest"))
        return true;
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return false;
    const LsServiceProgram client = { "backup", .secrets = { "LIFESTREAM_TOKEN" } };
    g_autofree char *path = g_canonicalize_filename(folder, up->dir);
    LsChild *child = ls_child_new(client.name, ls_service_rank(&client), up->lock_fd);
    child->argv = g_strdupv((char *[]){ self, "backup", "--repeat", "--data", (char *)up->dir, path, NULL });
    child->environment =
        g_environ_setenv(ls_service_environment(&client, up->dir, up->chosen), "LIFESTREAM_URL", url, true);
    child->is_ready = is_running;
    ls_supervisor_add(up->supervisor, child);
    return ls_supervisor_start(up->supervisor, error);
}

/* Makes our own database ready for all that is not the materializer. */
static bool open_database(Up *up, GError **error)
{
    const char *url = value_of(up, "DATABASE_URL");
    if (ls_move_is_under_way(up->postgres) && !(ls_supervisor_start(up->supervisor, error) &&
                                                ls_move_finish(up->postgres, url, up->supervisor, error)))
        return false;
    g_autofree char *reader_url = ls_postgres_admit_reader(up->postgres, url, error);
    if (reader_url)
        choose(up, LS_READER_URL, reader_url);
    return reader_url && ls_tally_drop(up->postgres, error);
}

static char *quote_for_shell(const char *word)
{
    return g_regex_match_simple("^[\\w./-]+\\z", word, 0, 0) ? g_strdup(word) : g_shell_quote(word);
}

/* What to type in another terminal to run this program. */
static char *own_command(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *on_path = g_find_program_in_path("lifestream");
    return quote_for_shell(!self || g_strcmp0(self, on_path) == 0 ? "lifestream" : self);
}

/* A link that signs a browser in, or NULL. */
static char *sign_in_link(void)
{
    g_autoptr(json_t) code = ls_client_call("POST", "/v1/session/codes", NULL, NULL);
    return g_strdup(ls_json_text(code, "url"));
}

static void print_welcome(const Up *up, const char *url)
{
    if (runs(up, "ingest"))
        printf("lifestream is running at %s\n", url);
    else
        printf("lifestream is running, without its HTTP server\n");
    /* Others can read systemd's journal. */
    g_autofree char *link = runs(up, "ingest") && !g_getenv("JOURNAL_STREAM") ? sign_in_link() : NULL;
    if (runs(up, "ingest"))
        printf("  sign in, once   %s\n", ls_text_or(link, "`lifestream open` prints a link"));
    printf("  settings        %s/settings\n  token and URLs  %s/env\n\n", up->dir, up->dir);

    g_autofree char *usual_dir = ls_data_dir_default();
    g_autofree char *dir = quote_for_shell(up->dir);
    g_autofree char *command = own_command();
    printf("Try, in another terminal:\n");
    if (!g_str_equal(up->dir, usual_dir) || g_getenv("LIFESTREAM_DATA"))
        printf("  export LIFESTREAM_DATA=%s\n", dir);
    printf("  %s add --wait https://en.wikipedia.org/wiki/Moss\n  %s list\n\n", command, command);
    printf("Ctrl-C stops everything.\n");
}

static void announce(const Up *up, const char *url)
{
    if (up->json) {
        g_autoptr(json_t) line = json_pack("{s:s}", "url", url);
        ls_print_json(line);
    } else {
        print_welcome(up, url);
    }
    fflush(stdout);
}

/* Until ingest has read the ledger, devices may only save and no browser can sign in. A database that is
 * away is no reason not to start, so this gives up after a while. */
static bool await_ingest(const Up *up, const char *url, GError **error)
{
    ls_client_open_at(url, value_of(up, "LIFESTREAM_TOKEN"));
    gint64 deadline = g_get_monotonic_time() + READY_LIMIT;
    while (runs(up, "ingest") && runs(up, "materializer") && g_get_monotonic_time() < deadline) {
        g_autoptr(json_t) ready = ls_client_call("GET", "/readyz", NULL, NULL);
        if (ready)
            break;
        if (!ls_supervisor_wait(up->supervisor, READY_PAUSE, error))
            return false;
    }
    return true;
}

static void serve(Up *up, GError **error)
{
    g_autofree char *url = ls_listen_url(value_of(up, "LIFESTREAM_LISTEN"));
    bool opened = ls_supervisor_start(up->supervisor, error) && add_services(up, LS_RANK_WRITER, error) &&
                  (!up->postgres || open_database(up, error));
    if (opened && add_services(up, LS_RANK_PRODUCER, error) && ls_supervisor_start(up->supervisor, error) &&
        await_ingest(up, url, error) && add_backups(up, url, error) && write_env(up, url, error)) {
        announce(up, url);
        ls_supervisor_watch(up->supervisor, error);
    }
    remove_env(up, NULL);
    ls_supervisor_stop(up->supervisor, LS_RANK_WRITER);
    if (opened && up->postgres)
        ls_tally_leave(up->postgres, value_of(up, "DATABASE_URL"));
    ls_supervisor_stop(up->supervisor, LS_RANK_SERVER);
}

static void run(Up *up, GError **error)
{
    umask(077);
    up->lock_fd = ls_data_dir_claim(up->dir, error);
    if (up->lock_fd < 0 || !remove_env(up, error) || !ls_settings_write_template(up->dir, error) ||
        !ls_settings_load_dir(up->dir, error))
        return;
    ls_settings_warn_of_strays();

    g_autoptr(LsSupervisor) supervisor = ls_supervisor_new();
    up->supervisor = supervisor;
    if (choose_listen(up, error) && choose_token(up, error) && add_servers(up, error))
        serve(up, error);
    g_clear_pointer(&up->chosen, g_strfreev);
}

int ls_verb_up(int argc, char **argv)
{
    g_autofree char *listen = NULL;
    g_auto(GStrv) without = NULL;
    const GOptionEntry options[] = {
        { "listen", 0, 0, G_OPTION_ARG_STRING, &listen, "Serve HTTP here; port 0 picks one", "HOST:PORT" },
        { "without", 0, 0, G_OPTION_ARG_STRING_ARRAY, &without, "Leave a service out", "SERVICE" },
        { NULL },
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    if (!check_without(without, &error))
        return ls_command_misuse("%s", error->message);

    g_autofree char *dir = ls_data_dir_resolve(arguments->data_dir);
    run(&(Up){ dir, listen, without, arguments->json }, &error);
    if (!error)
        return LS_EXIT_OK;
    /* Not ls_command_fail(), which would join the lines that are quoted from a server's log. */
    g_printerr("lifestream: %s\n", error->message);
    return g_error_matches(error, LS_ERROR, LS_ERROR_INVALID) ? LS_EXIT_USAGE : LS_EXIT_FAILED;
}

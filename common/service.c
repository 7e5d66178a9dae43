#include "common/service.h"

#include "common/admin.h"
#include "common/config.h"
#include "common/error.h"
#include "common/log.h"
#include "common/text.h"

#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define EXIT_USAGE 2
#define STATUS_SUBJECT "lifestream.status."
#define GRACE (4 * G_TIME_SPAN_SECOND)
#define LAST_RESORT_SECONDS 8
#define TRIM_SECONDS 20

struct LsService {
    const LsServiceSpec *spec;
    LsStream *stream;
    LsLedgerWatch *watch;
    GMainLoop *loop;
    atomic_bool stopping;
    gint64 stop_by;
    atomic_int holds;
};

static int stop_requests;

LsStream *ls_service_stream(LsService *service)
{
    return service->stream;
}

LsLedgerWatch *ls_service_watch(LsService *service)
{
    if (!service->watch)
        service->watch = ls_ledger_watch_new();
    return service->watch;
}

const char *ls_service_name(LsService *service)
{
    return service->spec->name;
}

bool ls_service_stopping(LsService *service)
{
    return service->stopping;
}

bool ls_service_check_ready(LsService *service, GError **error)
{
    if (service->stopping)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the service is stopping");
    if (!ls_stream_is_ready(service->stream))
        return ls_fail(error, LS_ERROR_TRANSIENT, "NATS is not available");
    return !service->spec->ready || service->spec->ready() ||
           ls_fail(error, LS_ERROR_TRANSIENT, "the service is still starting, or waits for the database");
}

void ls_service_hold(LsService *service)
{
    service->holds++;
}

void ls_service_release(LsService *service)
{
    service->holds--;
}

/* The main loop may be stuck in a call to a server that hangs. Nothing is lost by the alarm's killing us:
 * all that is unfinished is still on the stream or in the work table. */
static void on_signal(int number)
{
    static volatile sig_atomic_t armed;
    if (!armed)
        alarm(LAST_RESORT_SECONDS);
    armed = 1;
    eventfd_write(stop_requests, 1);
}

static gboolean quit_when_idle(void *data)
{
    LsService *service = data;
    if (service->holds > 0 && g_get_monotonic_time() < service->stop_by)
        return G_SOURCE_CONTINUE;
    g_main_loop_quit(service->loop);
    return G_SOURCE_REMOVE;
}

static gboolean begin_to_stop(int fd, GIOCondition condition, void *data)
{
    LsService *service = data;
    service->stopping = true;
    service->stop_by = g_get_monotonic_time() + GRACE;
    g_timeout_add(10, quit_when_idle, service);
    return G_SOURCE_REMOVE;
}

static void handle_signals(LsService *service)
{
    stop_requests = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    g_unix_fd_add(stop_requests, G_IO_IN, begin_to_stop, service);
    const struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* sd_notify()'s protocol, which `lifestream up` speaks as systemd does. */
static void notify_supervisor(void)
{
    const char *path = g_getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    if (ls_is_empty(path) ||
        g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        return;
    if (path[0] == '@')
        address.sun_path[0] = '\0';
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sendto(fd, "READY=1", strlen("READY=1"), 0, (struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path)));
    close(fd);
}

static gboolean announce_when_ready(void *data)
{
    LsService *service = data;
    if (!ls_stream_is_set_up(ls_service_stream(service)) || !ls_service_check_ready(service, NULL))
        return G_SOURCE_CONTINUE;
    g_debug("ready");
    notify_supervisor();
    return G_SOURCE_REMOVE;
}

static json_t *answer_status(const json_t *request, void *data)
{
    const LsServiceSpec *spec = ((LsService *)data)->spec;
    json_t *status = json_pack("{s:s}", "version", LS_VERSION);
    if (spec->report)
        spec->report(status);
    return status;
}

json_t *ls_service_ask_status(LsStream *stream, const char *name)
{
    g_autofree char *subject = g_strconcat(STATUS_SUBJECT, name, NULL);
    return ls_stream_request(stream, subject, NULL, G_TIME_SPAN_SECOND, NULL);
}

static int complain(const GError *error, int status)
{
    g_autofree char *message = ls_text_printable(error->message);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
    return status;
}

static int run_check(const LsServiceSpec *spec)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *finding = spec->check ? spec->check(&error) : g_strdup("the settings are valid");
    g_autofree char *line = ls_text_printable(finding ? finding : error->message);
    puts(line);
    return finding ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool require(const char *setting, GError **error)
{
    return ls_setting(setting) || ls_fail(error, LS_ERROR_INVALID, "%s is not set", setting);
}

/* The usual 1,024 descriptors are fewer than the connections of ingest or the fetcher. */
static void raise_file_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
}

/* After a burst of work, glibc keeps the pages that are free between those still in use. */
static gboolean give_memory_back(void *unused)
{
    malloc_trim(0);
    return G_SOURCE_CONTINUE;
}

static int serve(const LsServiceSpec *spec)
{
    g_autoptr(GError) error = NULL;
    if (!require("NATS_URL", &error) || !require("DATABASE_URL", &error))
        return complain(error, EXIT_USAGE);

    /* Threads use it until the process is gone. */
    static LsService service;
    service.spec = spec;
    service.loop = g_main_loop_new(NULL, FALSE);
    raise_file_limit();
    handle_signals(&service);
    service.stream = ls_stream_open(&error);
    if (!service.stream)
        return complain(error, EXIT_USAGE);
    g_autofree char *status_subject = g_strconcat(STATUS_SUBJECT, spec->name, NULL);
    ls_stream_serve(service.stream, status_subject, answer_status, &service);
    const char *admin = ls_setting("LIFESTREAM_ADMIN_LISTEN");
    if (!spec->start(&service, &error) || (admin && !ls_admin_start(&service, admin, &error)))
        return complain(error, EXIT_USAGE);

    g_timeout_add(10, announce_when_ready, &service);
    g_timeout_add_seconds(TRIM_SECONDS, give_memory_back, NULL);
    g_main_loop_run(service.loop);
    if (spec->stop)
        spec->stop();
    ls_stream_flush(service.stream);
    return EXIT_SUCCESS;
}

int ls_service_main(const LsServiceSpec *spec, int argc, char **argv)
{
    gboolean version = FALSE;
    gboolean check = FALSE;
    const GOptionEntry options[] = {
        { "check", 0, 0, G_OPTION_ARG_NONE, &check, "Try the settings, say what was found, and exit", NULL },
        { "version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, spec->summary);
    g_option_context_set_description(context,
                                     "Settings are environment variables; `lifestream config` lists them.");
    g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error) ||
        (argc > 1 && !ls_fail(&error, LS_ERROR_INVALID, "takes no arguments")))
        return complain(error, EXIT_USAGE);
    if (version) {
        printf("lifestream-%s %s\n", spec->name, LS_VERSION);
        return EXIT_SUCCESS;
    }
    if (!ls_settings_load(&error))
        return complain(error, EXIT_USAGE);
    ls_log_start(spec->name);
    if (check)
        return run_check(spec);

    /* exit() would run the libraries' destructors under the feet of our threads. */
    int status = serve(spec);
    fflush(NULL);
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    _exit(status);
}

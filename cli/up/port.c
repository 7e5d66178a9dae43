#include "cli/up/port.h"

#include "cli/up/data-dir.h"
#include "common/config.h"
#include "common/error.h"

#include <netinet/in.h>
#include <unistd.h>

/* Below the range that the kernel hands to outgoing connections, which could take a port from under a
 * child that is starting or restarting. */
enum {
    FIRST_PORT = 12000,
    LAST_PORT = 29999,
    TRIES = 100,
};

static const char *port_text(const char *listen)
{
    return strrchr(listen, ':') + 1;
}

static char *host_text(const char *listen)
{
    return g_strndup(listen, port_text(listen) - 1 - listen);
}

static guint16 port_number(const char *listen)
{
    return (guint16)g_ascii_strtoull(port_text(listen), NULL, 10);
}

static bool is_free(const char *listen, GError **error)
{
    struct sockaddr_storage address;
    if (!ls_listen_parse(listen, &address, error))
        return false;
    int fd = socket(address.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return ls_fail_path(error, "listen on", listen);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
    bool bound = bind(fd, (struct sockaddr *)&address, sizeof address) == 0 ||
                 ls_fail_path(error, "listen on", listen);
    close(fd);
    return bound;
}

char *ls_listen_resolve(const char *listen, GError **error)
{
    if (!is_free(listen, error))
        return NULL;
    if (port_number(listen) != 0)
        return g_strdup(listen);

    /* Counting on from a random one, no port is picked twice while nothing listens on it yet. */
    static int offset = -1;
    if (offset < 0)
        offset = g_random_int_range(0, LAST_PORT - FIRST_PORT);
    g_autofree char *host = host_text(listen);
    for (int i = 0; i < TRIES; i++) {
        offset = (offset + 1) % (LAST_PORT - FIRST_PORT);
        g_autofree char *picked = g_strdup_printf("%s:%d", host, FIRST_PORT + offset);
        if (is_free(picked, NULL))
            return g_steal_pointer(&picked);
    }
    ls_fail(error, LS_ERROR_FAILED, "found no free port on %s", host);
    return NULL;
}

char *ls_listen_url(const char *listen)
{
    g_autofree char *host = host_text(listen);
    const char *reachable = g_str_equal(host, "0.0.0.0") ? "127.0.0.1"
                            : g_str_equal(host, "[::]")  ? "[::1]"
                                                         : host;
    return g_strdup_printf("http://%s:%u", reachable, port_number(listen));
}

guint16 ls_port_keep(const char *dir, GError **error)
{
    g_autofree char *kept = ls_data_read(dir, "port");
    g_autofree char *wanted = g_strconcat("127.0.0.1:", kept, NULL);
    if (is_free(wanted, NULL) && port_number(wanted) != 0)
        return port_number(wanted);

    g_autofree char *picked = ls_listen_resolve("127.0.0.1:0", error);
    if (!picked || !ls_data_write(dir, "port", port_text(picked), error))
        return 0;
    if (kept)
        g_printerr("up: port %s is taken, so the server in %s moves to %s\n", kept, dir, picked);
    return port_number(picked);
}

bool ls_port_answers(guint16 port)
{
    struct sockaddr_in address = { AF_INET, htons(port), { htonl(INADDR_LOOPBACK) } };
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool answers = connect(fd, (struct sockaddr *)&address, sizeof address) == 0;
    close(fd);
    return answers;
}

#include "reader/sandbox.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    UNSUPPORTED = 77
};

/* The test's own file and process stand for the data directory and the services. */
static void try_confined(const char *secret)
{
    g_autofree char *parents_environment = g_strdup_printf("/proc/%d/environ", getppid());
    if (*ls_sandbox_enter())
        _exit(UNSUPPORTED);
    g_assert_cmpint(open(secret, O_RDONLY), <, 0);
    g_assert_cmpint(open(secret, O_WRONLY), <, 0);
    g_assert_cmpint(truncate(secret, 0), <, 0);
    g_assert_cmpint(g_unlink(secret), <, 0);
    g_assert_cmpint(open(parents_environment, O_RDONLY), <, 0);
    g_assert_cmpint(kill(getppid(), 0), <, 0);
    g_assert_cmpint(socket(AF_INET, SOCK_STREAM, 0), <, 0);
    g_assert_cmpint(socket(AF_UNIX, SOCK_STREAM, 0), <, 0);
    g_assert_cmpint(setsid(), <, 0);
#ifndef __SANITIZE_ADDRESS__
    g_assert_null(g_try_malloc(LS_SANDBOX_MAX_MEMORY));
#endif
    g_assert_cmpint(open("/usr/bin/env", O_RDONLY), >=, 0);
    _exit(0);
}

static void test_confinement(void)
{
    g_autofree char *secret = NULL;
    close(g_file_open_tmp(NULL, &secret, NULL));
    pid_t child = fork();
    if (child == 0)
        try_confined(secret);
    int status = 0;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(g_unlink(secret), ==, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == UNSUPPORTED)
        g_test_skip("this kernel offers no Landlock or no seccomp");
    else
        g_assert_cmpint(status, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sandbox/confinement", test_confinement);
    return g_test_run();
}

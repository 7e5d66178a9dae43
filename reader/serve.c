#include "reader/serve.h"

#include "reader/sandbox.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

static GBytes *read_frame(void)
{
    guint64 length = 0;
    if (fread(&length, sizeof length, 1, stdin) != 1)
        return NULL;
    g_autofree char *bytes = g_malloc0(length + 1);
    if (fread(bytes, 1, length, stdin) != length)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

static bool write_frame(const void *bytes, guint64 length)
{
    return fwrite(&length, sizeof length, 1, stdout) == 1 && fwrite(bytes, 1, length, stdout) == length &&
           fflush(stdout) == 0;
}

static bool serve_one(LsServeFunc answer_to)
{
    g_autoptr(GBytes) head = read_frame();
    g_autoptr(GBytes) body = head ? read_frame() : NULL;
    if (!body)
        return false;
    g_autoptr(GBytes) answer = answer_to(head, body);
    return write_frame(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer));
}

/* The pool gave us a process group of our own, which holds any pdftotext too. */
static void end_group(int signal_number)
{
    kill(0, SIGKILL);
}

static bool started_by_pool(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISSOCK(input.st_mode) && getpgrp() == getpid();
}

int ls_serve(int argc, const char *usage, LsServeFunc answer_to)
{
    if (argc > 1 || !started_by_pool()) {
        g_printerr("%s\n", usage);
        return 2;
    }
    (void)signal(SIGHUP, end_group);
    prctl(PR_SET_PDEATHSIG, SIGHUP);

    const char *lacking = ls_sandbox_enter();
    bool serving = write_frame(lacking, strlen(lacking));
    while (serving)
        serving = serve_one(answer_to);
    _exit(0); /* a sanitizer's leak check at exit needs the ptrace that we gave up */
}

#include "cli/input.h"

#include "common/error.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static GString *read_all(FILE *file, size_t limit, GError **error)
{
    g_autoptr(GString) all = g_string_new(NULL);
    char chunk[64 * 1024];
    while (all->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(all, chunk, (gssize)fread(chunk, 1, sizeof chunk, file));
    if (ferror(file))
        ls_fail(error, LS_ERROR_FAILED, "reading the input: %s", g_strerror(errno));
    else if (all->len > limit)
        ls_fail(error, LS_ERROR_TOO_LARGE, "the input is larger than %zu bytes", limit);
    else
        return g_steal_pointer(&all);
    return NULL;
}

GString *ls_input_read(const char *name, size_t limit, GError **error)
{
    if (g_str_equal(name, LS_STANDARD_INPUT))
        return read_all(stdin, limit, error);
    FILE *file = fopen(name, "re");
    if (!file) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "%s", g_strerror(errno));
        return NULL;
    }
    GString *all = read_all(file, limit, error);
    fclose(file);
    return all;
}

bool ls_input_agrees(const char *question)
{
    char answer[8] = "";
    fflush(stdout);
    fprintf(stderr, "%s [y/N] ", question);
    if (!fgets(answer, sizeof answer, stdin) || !isatty(STDIN_FILENO))
        fputc('\n', stderr);
    g_strstrip(answer);
    return g_ascii_strcasecmp(answer, "y") == 0 || g_ascii_strcasecmp(answer, "yes") == 0;
}

#include "cli/input.h"

#include "common/error.h"

#include <errno.h>

GString *ls_input_read(FILE *file, size_t limit, GError **error)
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

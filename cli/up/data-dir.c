#include "cli/up/data-dir.h"

#include "common/text.h"

char *ls_data_dir_default(void)
{
    const char *chosen = g_getenv("LIFESTREAM_DATA");
    if (!ls_is_empty(chosen))
        return g_canonicalize_filename(chosen, NULL);
    return g_build_filename(g_get_user_data_dir(), "lifestream", NULL);
}

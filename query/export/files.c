#include "query/export/files.h"

#include "common/text.h"

#include <string.h>

#define MAX_SUFFIX 8

char *ls_export_file_path(const json_t *file)
{
    const char *name = ls_json_text(file, "name");
    const char *before =
        ls_is_empty(name) ? strrchr(ls_json_text(file, "media_type"), '/') : strrchr(name, '.');
    const char *suffix = before ? before + 1 : "";
    size_t length = strspn(suffix, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    return g_strdup_printf("files/%.20s.%s", ls_json_text(file, "sha256"),
                           length > 0 && length <= MAX_SUFFIX && !suffix[length] ? suffix : "bin");
}

json_t *ls_export_upload(const json_t *entry)
{
    return ls_json_find(json_object_get(entry, "files"), "role", "upload");
}

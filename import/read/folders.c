#include "import/read/folders.h"

#include "import/read/record.h"
#include "import/read/slice.h"

static void copy_name(json_t *kept, const json_t *folder, const char *key)
{
    g_autofree char *name = ls_record_name(folder, key);
    json_object_set_new(kept, key, ls_json_from_text(name));
}

json_t *ls_folders_read(LsSpan array, const char *contents)
{
    json_t *folders = json_object();
    for (LsSpan rest = ls_slice_items(array), object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) folder = ls_slice_parse(object, ls_slice_member(object, contents), NULL);
        g_autofree char *id = ls_record_name(folder, "id");
        if (!id)
            continue;
        json_t *kept = json_object();
        copy_name(kept, folder, "name");
        copy_name(kept, folder, "parentId");
        json_object_set_new(folders, id, kept);
    }
    return folders;
}

void ls_folders_add_path(const json_t *folders, const char *id, GPtrArray *names)
{
    const json_t *path[LS_IMPORT_MAX_FOLDER_DEPTH];
    size_t depth = 0;
    while (id && depth < G_N_ELEMENTS(path) && (path[depth] = json_object_get(folders, id)))
        id = ls_json_text(path[depth++], "parentId");
    while (depth > 0)
        ls_import_add_name(names, ls_json_text(path[--depth], "name"));
}

#include "subjects/files.h"

#include "common/text.h"

static guint hash_file(const void *file)
{
    return g_str_hash(((const LsFile *)file)->sha256) ^ g_str_hash(((const LsFile *)file)->url);
}

static gboolean same_file(const void *left, const void *right)
{
    const LsFile *a = left;
    const LsFile *b = right;
    return g_str_equal(a->sha256, b->sha256) && g_str_equal(a->role, b->role) && g_str_equal(a->url, b->url);
}

GPtrArray *ls_subject_files(const GPtrArray *events)
{
    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        ls_event_files(events->pdata[i], files);
    if (files->len < 2)
        return files;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_file, same_file);
    guint kept = 0;
    for (guint i = 0; i < files->len; i++)
        if (g_hash_table_add(seen, files->pdata[i]))
            files->pdata[kept++] = files->pdata[i];
    g_ptr_array_set_size(files, (int)kept);
    return files;
}

static void add_row(LsProjection *projection, guint number, const LsFile *file, const char *role)
{
    LsRow row = ls_projection_row(projection, "subject_files");
    ls_row_int(row, "number", (gint32)number);
    ls_row_text(row, "sha256", file->sha256);
    ls_row_text(row, "role", role);
    ls_row_text(row, "media_type", file->media_type);
    ls_row_bigint(row, "size", file->size);
    ls_row_text(row, "url", ls_text_or(file->url, NULL));
    ls_row_text(row, "name", ls_text_or(file->name, NULL));
    ls_row_bigint(row, "width", file->width);
    ls_row_bigint(row, "height", file->height);
}

void ls_subject_files_project(const GPtrArray *events, const GPtrArray *heeded, LsProjection *projection)
{
    g_autoptr(GPtrArray) shown = ls_subject_files(heeded);
    for (guint i = 0; i < shown->len; i++)
        add_row(projection, i, shown->pdata[i], ((const LsFile *)shown->pdata[i])->role);
    if (heeded->len == events->len)
        return;
    g_autoptr(GHashTable) added = g_hash_table_new(hash_file, same_file);
    for (guint i = 0; i < shown->len; i++)
        g_hash_table_add(added, shown->pdata[i]);
    g_autoptr(GPtrArray) all = ls_subject_files(events);
    for (guint i = 0; i < all->len; i++)
        if (g_hash_table_add(added, all->pdata[i]))
            add_row(projection, g_hash_table_size(added) - 1, all->pdata[i], "ignored");
}

json_t *ls_subject_files_json(const GPtrArray *events)
{
    g_autoptr(GPtrArray) files = ls_subject_files(events);
    json_t *list = json_array();
    for (guint i = 0; i < files->len; i++) {
        const LsFile *file = files->pdata[i];
        json_array_append_new(
            list, json_pack("{s:s, s:s, s:s, s:I, s:s?, s:s?, s:I, s:I}", /* clang-format off */
            "sha256", file->sha256,
            "role", file->role,
            "media_type", file->media_type,
            "size", (json_int_t)file->size,
            "url", ls_text_or(file->url, NULL),
            "name", ls_text_or(file->name, NULL),
            "width", (json_int_t)file->width,
            "height", (json_int_t)file->height)); /* clang-format on */
    }
    return list;
}

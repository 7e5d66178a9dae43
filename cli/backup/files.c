#include "cli/backup/files.h"

#include "cli/backup/backup.h"
#include "cli/client.h"
#include "cli/print.h"
#include "cli/store-check.h"
#include "common/error.h"
#include "common/event-files.h"
#include "files/place.h"
#include "recovery/parts.h"

#include <stdio.h>

#define STALL_SECONDS 300L

static LsPlace *place_beside(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *files = g_build_filename(folder, LS_BACKUP_FILES_FOLDER, NULL);
    return ls_folder_new(files);
}

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Maps the name of each file of @backup's events to its size. An event that we cannot read is from a later
 * release, or `recover` will say what is wrong with it. */
static GHashTable *list_named(LsBackupReader backup)
{
    GHashTable *named = names_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (LsBackupRecord record; ls_backup_read(&backup, &record); g_ptr_array_set_size(files, 0)) {
        g_autoptr(LsEvent) event = ls_backup_event(&record, NULL);
        if (event)
            ls_event_files(event, files);
        for (guint i = 0; i < files->len; i++) {
            const LsFile *file = files->pdata[i];
            g_hash_table_insert(named, g_strdup(file->sha256), GUINT_TO_POINTER(file->size));
        }
    }
    return named;
}

/* Maps names to LsBackupFile. */
static GHashTable *list_held(LsBackupReader backup)
{
    GHashTable *held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (LsBackupFile file; ls_backup_read_file(&backup, &file);)
        g_hash_table_insert(held, g_strdup(file.name.text), g_memdup2(&file, sizeof file));
    return held;
}

/* NULL unless the backup has it whole. @place may be NULL. */
static GBytes *find_whole(GHashTable *held, LsPlace *place, const char *sha256)
{
    const LsBackupFile *file = g_hash_table_lookup(held, sha256);
    if (file && g_str_equal(ls_digest(file->bytes, file->length).text, sha256))
        return g_bytes_new_static(file->bytes, file->length);
    return place ? ls_place_map(place, sha256, NULL) : NULL;
}

static void show_progress(const char *doing, guint done, guint all)
{
    g_autofree char *text = g_strdup_printf("%s: %u of %u files", doing, done, all);
    ls_print_progress(done < all ? text : NULL);
}

LsFileCounts ls_backup_files_check(const char *path, LsBackupReader backup)
{
    g_autoptr(LsPlace) place = path ? place_beside(path) : NULL;
    g_autoptr(GHashTable) named = list_named(backup);
    g_autoptr(GHashTable) held = list_held(backup);
    LsFileCounts counts = { 0 };
    GHashTableIter each;
    g_hash_table_iter_init(&each, named);
    for (void *sha256; g_hash_table_iter_next(&each, &sha256, NULL);) {
        g_autoptr(GBytes) bytes = find_whole(held, place, sha256);
        counts.lost += !bytes;
        show_progress("Checking", ++counts.named, g_hash_table_size(named));
    }
    return counts;
}

static CURL *prepare(const char *method, const char *route, const char *sha256)
{
    g_autofree char *path = g_strconcat(route, sha256, NULL);
    CURL *curl = ls_client_prepare(method, path);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    return curl;
}

static ssize_t write_spool(void *spool, const char *bytes, size_t length)
{
    return ls_spool_add(bytes, length, spool, NULL) ? (ssize_t)length : 0;
}

/* Whether a download failed by the fault of that file. The server breaks off a damaged one, as a bad network
 * would, so its own check has to tell the two apart. */
static bool is_lost(const char *sha256, const GError *failure)
{
    if (failure->code == LS_ERROR_NOT_FOUND)
        return true;
    g_autoptr(json_t) check = ls_store_check(sha256, false, NULL);
    return json_array_size(json_object_get(check, "problems")) > 0;
}

static bool download(LsPlace *place, const char *sha256, bool *whole, GError **error)
{
    g_autoptr(LsSpool) spool = place->spool(place, error);
    if (!spool)
        return false;
    prepare("GET", "/v1/files/", sha256);
    FILE *file = fopencookie(spool, "w", (cookie_io_functions_t){ .write = write_spool });
    g_autoptr(GError) failure = NULL;
    bool arrived = ls_client_download(file, &failure);
    bool written = !ferror(file);
    fclose(file);
    *whole = arrived && g_str_equal(ls_hash_digest(spool->hash).text, sha256);
    if (*whole)
        return place->put(place, ls_file_key(sha256).text, spool, error);
    if (arrived || (written && is_lost(sha256, failure)))
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool ls_backup_files_fetch(const char *path, LsBackupReader backup, LsFileCounts *counts, GError **error)
{
    g_autoptr(LsPlace) place = place_beside(path);
    g_autoptr(GHashTable) named = list_named(backup);
    *counts = (LsFileCounts){ 0 };
    GHashTableIter each;
    g_hash_table_iter_init(&each, named);
    for (void *sha256, *size; g_hash_table_iter_next(&each, &sha256, &size);) {
        LsObject kept;
        bool whole =
            place->stat(place, ls_file_key(sha256).text, &kept, NULL) && kept.size == GPOINTER_TO_UINT(size);
        if (!whole) {
            if (!download(place, sha256, &whole, error))
                return false;
            ++*(whole ? &counts->copied : &counts->lost);
        }
        show_progress("Copying", ++counts->named, g_hash_table_size(named));
    }
    return true;
}

static bool add_name(const LsObject *object, void *names, GError **error)
{
    g_hash_table_add(names, g_path_get_basename(object->key));
    return true;
}

static gboolean is_in(void *name, void *value, void *names)
{
    return g_hash_table_contains(names, name);
}

/* One that cannot be read may name any. */
static void spare_named(GHashTable *unwanted, const char *path)
{
    LsBackupReader backup;
    g_autoptr(GMappedFile) file = g_hash_table_size(unwanted) > 0 ? ls_backup_map(path, &backup, NULL) : NULL;
    g_autoptr(GHashTable) named = file ? list_named(backup) : NULL;
    if (named)
        g_hash_table_foreach_remove(unwanted, is_in, named);
    else
        g_hash_table_remove_all(unwanted);
}

static bool remove_object(const LsObject *object, void *data, GError **error)
{
    LsPlace *place = data;
    return place->remove(place, object->key, error);
}

/* The newest backup names them all, unless something was forgotten. So the others are seldom read. */
bool ls_backup_files_prune(const char *path, GError **error)
{
    g_autoptr(LsPlace) place = place_beside(path);
    g_autoptr(GHashTable) unwanted = names_new();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) names = g_dir_open(folder, 0, error);
    if (!names || !ls_place_list_files(place, add_name, unwanted, error))
        return false;
    spare_named(unwanted, path);
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *other = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".backup"))
            spare_named(unwanted, other);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, unwanted);
    for (void *sha256; g_hash_table_iter_next(&each, &sha256, NULL);)
        if (!place->remove(place, ls_file_key(sha256).text, error))
            return false;
    return place->list(place, LS_SPOOL_FOLDER, remove_object, place, error);
}

static bool upload(const char *sha256, GBytes *bytes, GError **error)
{
    CURL *curl = prepare("PUT", "/v1/store/", sha256);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)g_bytes_get_size(bytes));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS,
                     g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "");
    return ls_client_download(stdout, error);
}

bool ls_backup_files_restore(const char *path, LsBackupReader backup, bool (*still_at_it)(GError **error),
                             LsFileCounts *counts, GError **error)
{
    gint64 told_at = g_get_monotonic_time();
    g_autoptr(GHashTable) named = list_named(backup);
    *counts = (LsFileCounts){ .named = g_hash_table_size(named) };
    if (counts->named == 0)
        return true;
    g_autoptr(json_t) check = ls_store_check(NULL, false, error);
    if (!check)
        return false;
    g_autoptr(LsPlace) place = place_beside(path);
    g_autoptr(GHashTable) held = list_held(backup);
    const json_t *problems = json_object_get(check, "problems");
    for (guint i = 0; i < json_array_size(problems); i++) {
        if (g_get_monotonic_time() - told_at > G_TIME_SPAN_MINUTE) {
            told_at = g_get_monotonic_time();
            if (!still_at_it(error))
                return false;
        }
        const char *sha256 = ls_json_text(json_array_get(problems, i), "sha256");
        if (ls_is_sha256(sha256) && g_hash_table_contains(named, sha256)) {
            g_autoptr(GBytes) bytes = find_whole(held, place, sha256);
            if (bytes && !upload(sha256, bytes, error))
                return false;
            ++*(bytes ? &counts->copied : &counts->lost);
        }
        show_progress("Loading", i + 1, (guint)json_array_size(problems));
    }
    return true;
}

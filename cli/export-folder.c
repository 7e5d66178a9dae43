/* The folder's record says what we wrote there. Whatever differs from that is the user's, and stays. */
#include "cli/export-folder.h"

#include "cli/client.h"
#include "cli/download.h"
#include "cli/up/data-dir.h"
#include "common/error.h"
#include "common/id.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define RECORD ".lifestream.json"
#define FILES "files/"
#define TRASH ".trash/lifestream"
#define NAME_BYTES 120
/* What some file system refuses, or would end a [[wikilink]]. */
#define UNFIT "/\\:*?\"<>|#^[]"

typedef struct {
    const char *folder;
    json_t *documents; /* by subject id: its "name", the "sha256" of what we wrote, and its "files" */
    json_t *files;     /* the SHA-256 of each path */
    GHashTable *names; /* those that are taken, as name_key() has them */
    GHashTable *seen;  /* subject ids */
    json_t *report;
    GError *failure;
} Mirror;

static void count(Mirror *mirror, const char *key)
{
    json_integer_set(json_object_get(mirror->report, key), ls_json_int(mirror->report, key) + 1);
}

/* Names come from the server and from the record, and neither may lead out of the folder. */
static bool is_plain_name(const char *name)
{
    return !ls_is_empty(name) && *name != '.' && !strchr(name, '/');
}

static bool is_file_path(const char *path)
{
    return g_str_has_prefix(path, FILES) && is_plain_name(path + strlen(FILES));
}

/* "" if there is no such file. */
static LsDigest digest_on_disk(const Mirror *mirror, const char *name)
{
    g_autofree char *path = g_build_filename(mirror->folder, name, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    if (g_file_get_contents(path, &bytes, &length, NULL))
        return ls_digest(bytes, length);
    return access(path, F_OK) == 0 ? (LsDigest){ "unreadable" } : (LsDigest){ "" };
}

/* The folder may be copied to a file system that tells no cases apart. */
static char *name_key(const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return g_utf8_casefold(composed, -1);
}

static char *name_stem(const char *title)
{
    const char *after_scheme = g_str_has_prefix(title, "http") ? strstr(title, "://") : NULL;
    g_autofree char *text = g_strdelimit(ls_text_printable(after_scheme ? after_scheme : title), UNFIT, ' ');
    GString *stem = g_string_new(NULL);
    for (const char *at = text + strspn(text, ". "); *at; at++)
        if (*at != ' ' || at[1] != ' ')
            g_string_append_c(stem, *at);
    g_string_truncate(stem, ls_text_fit(stem->str, NAME_BYTES));
    while (stem->len > 0 && strchr(". ", stem->str[stem->len - 1]))
        g_string_truncate(stem, stem->len - 1);
    return g_string_free(stem->len > 0 ? stem : g_string_assign(stem, "Untitled"), FALSE);
}

/* A file that holds just this text is ours, from a run that was cut off before it could say so. */
static bool take_name(Mirror *mirror, const char *name, const LsDigest *text)
{
    LsDigest there = digest_on_disk(mirror, name);
    return (!*there.text || g_str_equal(there.text, text->text)) &&
           g_hash_table_add(mirror->names, name_key(name));
}

static json_t *add_document(Mirror *mirror, const char *subject_id, const char *title, const LsDigest *text)
{
    g_autofree char *stem = name_stem(title);
    g_autofree char *name = g_strconcat(stem, ".md", NULL);
    for (guint attempt = 0; !take_name(mirror, name, text); attempt++) {
        g_autofree char *seed = g_strdup_printf("%s %u", subject_id, attempt);
        g_free(name);
        name = g_strdup_printf("%s (%.6s).md", stem, ls_digest(seed, strlen(seed)).text);
    }
    json_t *document = json_pack("{s:s, s:s}", "name", name, "sha256", "");
    json_object_set_new(mirror->documents, subject_id, document);
    return document;
}

static bool write_document(const Mirror *mirror, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(mirror->folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static bool is_untouched(const json_t *document, const LsDigest *there)
{
    return !*there->text || g_strcmp0(there->text, ls_json_text(document, "sha256")) == 0;
}

static bool update_document(Mirror *mirror, const json_t *item, GError **error)
{
    const char *subject_id = ls_json_text(item, "subject_id");
    const char *text = ls_json_text(item, "markdown");
    if (!subject_id || !text)
        return ls_fail(error, LS_ERROR_FAILED, "the server's answer is not an export");
    g_hash_table_add(mirror->seen, g_strdup(subject_id));
    LsDigest wanted = ls_digest(text, strlen(text));
    json_t *document = json_object_get(mirror->documents, subject_id);
    if (!document && !ls_json_text(item, "title"))
        return true;
    document = document ? document : add_document(mirror, subject_id, ls_json_text(item, "title"), &wanted);

    const char *name = ls_json_text(document, "name");
    LsDigest there = digest_on_disk(mirror, name);
    bool is_current = g_str_equal(there.text, wanted.text);
    if (!is_current && !is_untouched(document, &there))
        return json_array_append_new(json_object_get(mirror->report, "edited"), json_string(name)) == 0;
    if (!is_current && !write_document(mirror, name, text, error))
        return false;
    count(mirror, is_current ? "unchanged" : "written");
    json_object_set_new(document, "sha256", json_string(wanted.text));
    json_object_set(document, "files", json_object_get(item, "files"));
    return true;
}

static bool take_line(const char *line, size_t length, void *data)
{
    Mirror *mirror = data;
    g_autoptr(json_t) item = json_loadb(line, length, 0, NULL);
    return update_document(mirror, item, &mirror->failure);
}

/* Nothing is deleted: the server may be a new one, and this the only copy left. */
static bool move_to_trash(const Mirror *mirror, const char *name, GError **error)
{
    g_autofree char *from = g_build_filename(mirror->folder, name, NULL);
    g_autofree char *to = g_build_filename(mirror->folder, TRASH, name, NULL);
    g_autofree char *parent = g_path_get_dirname(to);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return ls_fail_path(error, "create", parent);
    return rename(from, to) == 0 || errno == ENOENT || ls_fail_path(error, "move", from);
}

static bool put_away_documents(Mirror *mirror, GError **error)
{
    const char *subject_id;
    json_t *document;
    void *next;
    json_object_foreach_safe (mirror->documents, next, subject_id, document) {
        if (g_hash_table_contains(mirror->seen, subject_id))
            continue;
        const char *name = ls_json_text(document, "name");
        LsDigest there = digest_on_disk(mirror, name);
        if (!is_untouched(document, &there))
            continue;
        if (!move_to_trash(mirror, name, error))
            return false;
        count(mirror, "moved");
        json_object_del(mirror->documents, subject_id);
    }
    return true;
}

static bool get_file(Mirror *mirror, const char *name, const char *sha256, GError **error)
{
    g_autofree char *path = g_build_filename(mirror->folder, name, NULL);
    if (access(path, F_OK) == 0)
        return true;
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return ls_fail_path(error, "create", parent);
    g_autoptr(GString) address = ls_path_new("/v1/files/", sha256, "");
    ls_client_prepare("GET", address->str);
    if (!ls_download_whole(path, NULL, NULL, error) &&
        g_error_matches(*error, LS_ERROR, LS_ERROR_NOT_FOUND)) {
        g_clear_error(error);
        count(mirror, "missing_files");
    }
    return !*error;
}

static bool update_files(Mirror *mirror, GError **error)
{
    g_autoptr(json_t) wanted = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (mirror->documents, key, value)
        json_object_update(wanted, json_object_get(value, "files"));
    json_object_update(mirror->files, wanted);
    void *next;
    json_object_foreach_safe (mirror->files, next, key, value) {
        const char *sha256 = json_string_value(value);
        bool is_wanted = json_object_get(wanted, key) != NULL;
        if (!sha256 || !is_file_path(key))
            continue;
        if (is_wanted
                ? !get_file(mirror, key, sha256, error)
                : g_str_equal(digest_on_disk(mirror, key).text, sha256) && !move_to_trash(mirror, key, error))
            return false;
        if (!is_wanted)
            json_object_del(mirror->files, key);
    }
    return true;
}

static json_t *read_record(const char *folder, GHashTable *names, GError **error)
{
    g_autofree char *text = ls_data_read(folder, RECORD);
    g_autoptr(json_t) record =
        text ? json_loads(text, 0, NULL) : json_pack("{s:{}, s:{}}", "documents", "files");
    json_t *documents = json_object_get(record, "documents");
    bool is_sound = json_is_object(documents) && json_is_object(json_object_get(record, "files"));
    const char *subject_id;
    const json_t *document;
    json_object_foreach (documents, subject_id, document)
        is_sound = is_sound && is_plain_name(ls_json_text(document, "name")) &&
                   g_hash_table_add(names, name_key(ls_json_text(document, "name")));
    if (is_sound)
        return g_steal_pointer(&record);
    ls_fail(error, LS_ERROR_FAILED, "%s/" RECORD " is damaged: delete it, and no document is lost", folder);
    return NULL;
}

/* Until the process ends. */
static bool claim(const char *folder, GError **error)
{
    int fd = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0)
        return ls_fail_path(error, "open", folder);
    return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           ls_fail(error, LS_ERROR_FAILED, "another export is writing to %s", folder);
}

json_t *ls_export_to_folder(const char *path, const char *folder, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) record = claim(folder, error) ? read_record(folder, names, error) : NULL;
    if (!record)
        return NULL;
    g_autofree char *before = ls_json_dump(record);
    g_autoptr(json_t) report = json_pack("{s:i, s:i, s:i, s:i, s:[]}", "written", 0, "unchanged", 0, "moved",
                                         0, "missing_files", 0, "edited");
    Mirror mirror = {
        folder, json_object_get(record, "documents"), json_object_get(record, "files"), names, seen, report
    };
    ls_client_prepare("GET", path);
    if (ls_client_read_lines(take_line, &mirror, &mirror.failure) && !mirror.failure &&
        put_away_documents(&mirror, &mirror.failure))
        update_files(&mirror, &mirror.failure);

    /* After a failure too, or what was written would pass for the user's. */
    g_autofree char *after = ls_json_dump(record);
    if (!g_str_equal(before, after))
        ls_data_write(folder, RECORD, after, mirror.failure ? NULL : &mirror.failure);
    if (!mirror.failure)
        return g_steal_pointer(&report);
    g_propagate_error(error, mirror.failure);
    return NULL;
}
